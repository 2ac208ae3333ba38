package dev.failpath.eval;

import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Evaluates {@code .name}, {@code [key]} and splats on a value. */
record Traversals(Evaluator evaluator, Span span) {
    Value follow(Value start, List<Expr.Traverser> traversers) {
        Value value = start;
        for (int i = 0; i < traversers.size(); i++) {
            Expr.Traverser traverser = traversers.get(i);
            if (traverser instanceof Expr.Member member) {
                value = member(value, member.name());
            } else if (traverser instanceof Expr.Index index) {
                value = index(value, evaluator.value(index.key()));
            } else {
                int end = ((Expr.Splat) traverser).dotted() ? endOfDotted(traversers, i + 1) : traversers.size();
                value = splat(Values.resolve(value), traversers.subList(i + 1, end));
                i = end - 1;
            }
        }
        return value;
    }

    private static int endOfDotted(List<Expr.Traverser> traversers, int from) {
        int end = from;
        while (end < traversers.size()
                && (traversers.get(end) instanceof Expr.Member
                        || (traversers.get(end) instanceof Expr.Index index && index.dotted()))) {
            end++;
        }
        return end;
    }

    private Value member(Value value, String name) {
        if (value instanceof Value.Namespace namespace) {
            return namespace.members().get(name, span);
        }
        if (value instanceof Value.Unknown unknown) {
            return Fallbacks.ofAttribute(
                    new Value.Unknown(Unknowns.attribute(unknown.hole(), name), typeOf(name, value.type())),
                    unknown,
                    name);
        }
        Value found = value instanceof Value.Obj object ? object.members().get(name) : null;
        if (found == null) {
            throw EvalException.invalid("there is no attribute " + name);
        }
        return found;
    }

    private static Type typeOf(String member, Type owner) {
        if (owner instanceof Type.ObjectOf object) {
            return object.attributes().getOrDefault(member, Type.UNDECIDED);
        }
        return Type.is(Type.Kind.MAP, owner) ? Type.elementOf(owner) : Type.UNDECIDED;
    }

    private Value index(Value indexed, Value key) {
        if (indexed instanceof Value.Namespace instances
                && (key instanceof Value.Num || key instanceof Value.Unknown || key instanceof Value.Str)) {
            return instances.members().at(Values.toText(key, span), span);
        }
        Value value = Values.resolve(indexed);
        if (!Values.isKnown(key) || (value instanceof Value.Unknown && !(key instanceof Value.Str))) {
            return new Value.Unknown(Unknowns.index(value, key));
        }
        if (!(value instanceof Value.Seq sequence)) {
            return member(value, Values.toKnownString(key));
        }
        int position = Values.toInt(key);
        if (Type.is(Type.Kind.SET, sequence.type())
                || position < 0
                || position >= sequence.items().size()) {
            throw EvalException.invalid("there is no such element");
        }
        if (sequence.type().equals(Type.UNDECIDED)) {
            evaluator.notePossibleError();
        }
        return sequence.items().get(position);
    }

    private Value splat(Value value, List<Expr.Traverser> traversers) {
        if (value instanceof Value.Unknown unknown) {
            return follow(new Value.Unknown(Unknowns.splat(unknown.hole())), traversers);
        }
        Type type = value.type();
        boolean givesList = Type.is(Type.Kind.LIST, type) || Type.is(Type.Kind.SET, type);
        if (value instanceof Value.Null && (givesList || type instanceof Type.TupleOf)) {
            throw EvalException.invalid("a null sequence has no elements");
        }
        List<Value> items = value instanceof Value.Seq sequence
                ? sequence.items()
                : value instanceof Value.Null ? List.of() : List.of(value);
        List<Value> results = new ArrayList<>();
        for (Value item : items) {
            results.add(follow(item, traversers));
        }
        if (type.equals(Type.UNDECIDED)) {
            evaluator.notePossibleError();
            return value instanceof Value.Seq ? Value.sequence(type, results) : Value.tuple(results);
        }
        if (!givesList) {
            return Value.tuple(results);
        }
        if (!results.isEmpty()) {
            return Value.listOf(Conversion.sharedType(results), results);
        }
        // With no element to follow, Terraform follows the type, and fails if that lacks an attribute.
        Type element = follow(new Value.Unknown(Hole.named("element"), Type.elementOf(type)), traversers)
                .type();
        if (element.equals(Type.UNDECIDED)) {
            evaluator.notePossibleError();
        }
        return Value.listOf(element, results);
    }
}
