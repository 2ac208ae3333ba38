package dev.failpath.eval;

import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Operators;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unification;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;

/** Evaluates the expressions in which an error in one part need not count: conditionals, {@code &&} and {@code ||}. */
record Conditionals(Evaluator evaluator) {
    Value conditional(Expr.Conditional conditional) {
        Value condition = evaluator.value(conditional.condition());
        if (Values.isKnown(condition)) {
            return branch(conditional, Values.toBool(condition));
        }
        if (!evaluator.assumes()) {
            List<Value> all = List.of(
                    condition,
                    evaluator.valueOrUnknown(conditional.whenTrue()),
                    evaluator.valueOrUnknown(conditional.whenFalse()));
            Span span = conditional.span();
            return Values.unknownFrom("choice at " + span.line() + ":" + span.column(), all);
        }
        boolean holds = evaluator.scope().assumption().holds(condition);
        Value result = evaluator.firstValid(() -> branch(conditional, holds), () -> branch(conditional, !holds));
        return Fallbacks.attach(result, () -> fallbackOf(conditional, holds));
    }

    /**
     * The other branch, if the condition tests the very value that is taken: {@code var.a != null ? var.a : "x"}. Under
     * {@code var.windows ? var.a : "x"} the other branch belongs to another variant, and says nothing of this one.
     */
    private Optional<Value> fallbackOf(Expr.Conditional conditional, boolean holds) {
        List<List<String>> tested = Reference.in(conditional.condition()).stream()
                .map(Reference::names)
                .toList();
        boolean testsItself = Reference.in(holds ? conditional.whenTrue() : conditional.whenFalse()).stream()
                .anyMatch(taken -> tested.contains(taken.names()));
        return testsItself
                ? evaluator
                        .deferred(holds ? conditional.whenFalse() : conditional.whenTrue())
                        .get()
                : Optional.empty();
    }

    /** Both branches get one type: {@code true ? 1 : "a"} is {@code "1"}, and {@code true ? [] : ["a"]} is a list. */
    private Value branch(Expr.Conditional conditional, boolean holds) {
        Value chosen = evaluator.value(holds ? conditional.whenTrue() : conditional.whenFalse());
        if (chosen instanceof Value.Unknown || (chosen instanceof Value.Str && !evaluator.isInTry())) {
            return Conversion.undecided(chosen);
        }
        int possibleErrors = evaluator.possibleErrors();
        Type other = typeOf(holds ? conditional.whenFalse() : conditional.whenTrue());
        if (other.equals(Type.DYNAMIC)) {
            return chosen;
        }
        if (Type.occurs(Type.UNDECIDED, other) || Type.occurs(Type.UNDECIDED, chosen.type())) {
            evaluator.notePossibleError();
        }
        try {
            Type common = chosen.type().equals(Type.DYNAMIC)
                    ? other
                    : Unification.of(holds ? List.of(chosen.type(), other) : List.of(other, chosen.type()));
            // If the branch that is not taken fails after all, Terraform does not convert the chosen branch.
            boolean isSure = evaluator.possibleErrors() == possibleErrors || common.equals(chosen.type());
            if (mayBeRefused(chosen.type(), other)) {
                evaluator.notePossibleError();
            }
            return evaluator.requireStableOrder(
                    new Conversion(conditional.span()).to(chosen, isSure ? common : Type.UNDECIDED));
        } catch (EvalException mismatch) {
            // Outside `try`, or for a branch that is only assumed, the script in the value is still worth reading.
            if (mismatch.isCertain() && evaluator.isInTry() && evaluator.possibleErrors() == possibleErrors) {
                throw mismatch;
            }
            evaluator.notePossibleError();
            return evaluator.requireStableOrder(Conversion.undecided(chosen));
        }
    }

    /**
     * Whether cty may fail on the conversion, as it can where it must convert first the elements of the chosen branch
     * and then the whole: {@code false ? tolist([]) : [[1], []]}.
     */
    private static boolean mayBeRefused(Type chosen, Type other) {
        return other instanceof Type.CollectionOf collection
                && Type.partsOf(chosen).stream().distinct().count() > 1
                && !collection.element().equals(Unification.find(Type.partsOf(chosen)));
    }

    /**
     * The type of the branch that is not taken. An error in that branch does not count, and a failed call or lookup has
     * no type.
     */
    private Type typeOf(Expr untaken) {
        if (untaken instanceof Expr.Template || untaken instanceof Expr.StringLiteral) {
            return Type.STRING;
        }
        boolean failsWithoutType = untaken instanceof Expr.Call
                || (untaken instanceof Expr.Traversal path
                        && path.traversers().stream().noneMatch(Expr.Splat.class::isInstance));
        return evaluator.typeOf(untaken, failsWithoutType ? Type.DYNAMIC : Type.UNDECIDED);
    }

    /**
     * Evaluates {@code &&} or {@code ||}. Since Terraform 1.12, an operand that settles the result hides an error in
     * the other operand.
     */
    Value logical(Expr.Binary binary) {
        String operator = binary.operator();
        if (!evaluator.isInTry()) {
            Value left = evaluator.value(binary.left());
            return Operators.decides(operator, left)
                    ? Value.of(operator.equals("||"))
                    : Operators.binary(operator, left, evaluator.value(binary.right()));
        }
        Value left = evaluator.valueIfValid(binary.left());
        Value right = evaluator.valueIfValid(binary.right());
        if (left != null && right != null) {
            return Operators.binary(operator, left, right);
        }
        Value valid = left != null ? left : right;
        if (valid != null && Operators.decides(operator, valid)) {
            return Value.of(operator.equals("||"));
        }
        throw valid == null || (Values.isKnown(valid) && !(valid instanceof Value.Null))
                ? EvalException.invalid("an operand fails")
                : EvalException.notKnown();
    }
}
