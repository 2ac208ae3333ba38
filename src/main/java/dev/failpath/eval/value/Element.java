package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** One key and value of a collection, as {@code for} and {@code for_each} see them. */
public record Element(Value key, Value value) {
    /** The elements of a known collection. The keys of a map get {@code usedAt} as their source position. */
    public static List<Element> allOf(Value collection, Span usedAt) {
        List<Element> elements = new ArrayList<>();
        if (collection instanceof Value.Obj object) {
            object.members()
                    .forEach((key, value) -> elements.add(new Element(new Value.Str(Text.of(key, usedAt)), value)));
            return elements;
        }
        boolean isSet = collection instanceof Value.Seq sequence && sequence.isSet();
        for (Value item : Values.toItems(collection)) {
            elements.add(new Element(isSet ? item : Value.of(elements.size()), item));
        }
        return elements;
    }

    /**
     * The symbolic element that stands for every element of an unknown collection. Throws if a limit left the
     * collection unknown, so that the script is reported as unread.
     */
    public static Element anyOf(Value.Unknown collection) {
        ValueLimits.limitOf(collection).ifPresent(limit -> {
            throw EvalException.past(limit);
        });
        Hole item = collection.hole().asItem();
        return new Element(new Value.Unknown(Unknowns.key(item)), new Value.Unknown(Unknowns.splat(item)));
    }
}
