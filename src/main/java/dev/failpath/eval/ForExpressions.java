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
    private static final long COST_OF_A_ROUND = 25;

    Value repetition(Expr.Repetition repetition) {
        TextBuilder text = new TextBuilder(repetition.span());
        for (Evaluator round : rounds(repetition.loop())) {
            text.add(Values.toText(round.value(repetition.body()), repetition.span()));
        }
        return text.build();
    }

    Value comprehension(Expr.For loop) {
        List<Evaluator> all = rounds(loop.loop());
        if (all.isEmpty() && outer.isInTry()) {
            checkFilter(loop);
        }
        List<Evaluator> rounds =
                all.stream().filter(round -> passes(loop, round)).toList();
        Expr key = loop.key();
        if (key == null) {
            return Value.list(
                    rounds.stream().map(round -> round.value(loop.value())).toList());
        }
        Map<String, List<Value>> groups = new HashMap<>();
        for (Evaluator round : rounds) {
            groups.computeIfAbsent(Values.toKnownString(round.value(key)), unused -> new ArrayList<>())
                    .add(round.value(loop.value()));
        }
        if (!loop.groups() && groups.size() < rounds.size()) {
            throw EvalException.invalid("two items have the same key");
        }
        Map<String, Value> members = new HashMap<>();
        groups.forEach((name, group) -> members.put(name, loop.groups() ? Value.list(group) : group.get(0)));
        return Value.object(members);
    }

    /** Terraform tries the filter once before the loop, so a faulty one fails on an empty collection too. */
    private void checkFilter(Expr.For loop) {
        Expr filter = loop.filter();
        if (filter != null
                && Reference.in(filter).stream()
                        .map(Reference::root)
                        .noneMatch(name -> name.equals(loop.loop().valueName())
                                || name.equals(loop.loop().keyName()))) {
            Value verdict = outer.value(filter);
            if (Values.isKnown(verdict)) {
                Values.toBool(verdict);
            }
        }
    }

    private boolean passes(Expr.For loop, Evaluator round) {
        if (loop.filter() == null) {
            return true;
        }
        Value verdict = round.value(loop.filter());
        return (assumes() && !Values.isKnown(verdict))
                ? outer.scope().assumption().keeps(verdict)
                : Values.toBool(verdict);
    }

    private List<Evaluator> rounds(Expr.Loop loop) {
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
                        mayBeSet ? Value.list(Values.toItems(collection)) : collection,
                        loop.collection().span());
        outer.spend(elements.size() * COST_OF_A_ROUND);
        List<Evaluator> rounds = new ArrayList<>();
        for (Element element : elements) {
            Map<String, Value> names = new HashMap<>(Map.of(loop.valueName(), element.value()));
            if (loop.keyName() != null) {
                names.put(loop.keyName(), element.key());
            }
            rounds.add(outer.with(names));
        }
        return rounds;
    }

    private boolean assumes() {
        return outer.assumes();
    }
}
