package dev.failpath.eval;

import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates {@code for} expressions and directives. */
record ForExpressions(Evaluator outer) {
    private static final long COST_OF_AN_ITERATION = 25;

    Value repetition(Expr.Repetition repetition) {
        TextBuilder text = new TextBuilder(repetition.span());
        for (Evaluator iteration : iterations(repetition.loop())) {
            text.add(Values.toText(iteration.value(repetition.body()), repetition.span()));
        }
        return text.build();
    }

    Value comprehension(Expr.For loop) {
        List<Evaluator> all = iterations(loop.loop());
        if (all.isEmpty() && outer.isInTry()) {
            checkFilter(loop);
        }
        List<Evaluator> iterations =
                all.stream().filter(iteration -> passes(loop, iteration)).toList();
        Expr key = loop.key();
        if (key == null) {
            return Value.tuple(iterations.stream()
                    .map(iteration -> iteration.value(loop.value()))
                    .toList());
        }
        Map<String, List<Value>> groups = new HashMap<>();
        for (Evaluator iteration : iterations) {
            groups.computeIfAbsent(Values.toKnownString(iteration.value(key)), unused -> new ArrayList<>())
                    .add(iteration.value(loop.value()));
        }
        if (!loop.groups() && groups.size() < iterations.size()) {
            throw EvalException.invalid("two items have the same key");
        }
        Map<String, Value> members = new HashMap<>();
        groups.forEach((name, group) -> members.put(name, loop.groups() ? Value.tuple(group) : group.get(0)));
        return Value.object(members);
    }

    /** Terraform evaluates the filter once before the loop, so an invalid filter fails on an empty collection too. */
    private void checkFilter(Expr.For loop) {
        Expr filter = loop.filter();
        if (filter != null
                && Reference.in(filter).stream()
                        .map(Reference::root)
                        .noneMatch(name -> name.equals(loop.loop().valueName())
                                || name.equals(loop.loop().keyName()))) {
            Value condition = outer.value(filter);
            if (Values.isKnown(condition)) {
                Values.toBool(condition);
            }
        }
    }

    private boolean passes(Expr.For loop, Evaluator iteration) {
        if (loop.filter() == null) {
            return true;
        }
        Value condition = iteration.value(loop.filter());
        return (assumes() && !Values.isKnown(condition))
                ? outer.scope().assumption().keeps(condition)
                : Values.toBool(condition);
    }

    private List<Evaluator> iterations(Expr.Loop loop) {
        Value collection = outer.value(loop.collection());
        // The key is an index in a list, and the element itself in a set.
        boolean mayBeSet = collection instanceof Value.Seq sequence
                && sequence.type().equals(Type.UNDECIDED)
                && !sequence.items().isEmpty();
        if (mayBeSet && loop.keyName() != null && !assumes()) {
            throw EvalException.notKnown();
        }
        List<Element> elements = collection instanceof Value.Unknown unknown && assumes()
                ? List.of(Element.anyOf(unknown))
                : Element.allOf(
                        mayBeSet ? Value.tuple(Values.toItems(collection)) : collection,
                        loop.collection().span());
        outer.spend(elements.size() * COST_OF_AN_ITERATION);
        List<Evaluator> iterations = new ArrayList<>();
        for (Element element : elements) {
            Map<String, Value> names = new HashMap<>(Map.of(loop.valueName(), element.value()));
            if (loop.keyName() != null) {
                names.put(loop.keyName(), element.key());
            }
            iterations.add(outer.withVariables(names));
        }
        return iterations;
    }

    private boolean assumes() {
        return outer.assumes();
    }
}
