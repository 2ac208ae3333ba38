package dev.failpath.eval;

import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Evaluates expressions as far as they can be known. */
public final class Evaluator {
    static final int MOST_STEPS = 200_000;
    private static final int WEIGHT_PER_STEP = 50;
    private static final int PARSING_WEIGHT = 1000;
    private static final int DEEPEST_TEMPLATE = 16;

    private final Scope scope;
    private final Map<String, Value> bound;
    private final Budget budget;
    private final int templateDepth;

    private static final class Budget {
        long left = (long) MOST_STEPS * WEIGHT_PER_STEP;

        /** How many enclosing expressions, such as {@code try}, act on an error. */
        int catchers;
    }

    private Evaluator(Scope scope, Map<String, Value> bound, Budget budget, int templateDepth) {
        this.scope = scope;
        this.bound = bound;
        this.budget = budget;
        this.templateDepth = templateDepth;
    }

    /** Never fails: what has no value here, for whatever reason, is unknown. */
    public static Value evaluate(Expr expression, Scope scope) {
        return new Evaluator(scope, Map.of(), new Budget(), 0).orUnknown(expression, true);
    }

    /** Renders a template file as {@code templatefile} does. */
    public static Value render(Text template, Value variables, Scope scope) {
        try {
            return new Evaluator(scope, Map.of(), new Budget(), 0).renderTemplate(template, variables);
        } catch (EvalException failed) {
            return Values.unknownFrom(Values.show(unknownAt(template.span())), failed.marks());
        }
    }

    Value renderTemplate(Text template, Value variables) {
        if (templateDepth >= DEEPEST_TEMPLATE) {
            throw EvalException.past(
                    new Limit("templates include each other deeper than the limit of " + DEEPEST_TEMPLATE + " levels"));
        }
        spend(PARSING_WEIGHT + template.weight() * 5L);
        Scope inner = new TemplateScope(scope, variables);
        return new Evaluator(inner, Map.of(), budget, templateDepth + 1).value(TemplateScope.parse(template));
    }

    /** Counts work on so many characters or elements. */
    void spend(long weight) {
        budget.left -= weight;
        if (budget.left < 0) {
            throw EvalException.past(Limit.STEPS);
        }
    }

    Scope scope() {
        return scope;
    }

    /** An error that nothing acts on stays in the smallest part that it can, so the text around it is kept. */
    Value value(Expr expression) {
        return orUnknown(expression, false);
    }

    private Value orUnknown(Expr expression, boolean evenIfInvalid) {
        try {
            Value value = Values.plain(lazy(expression));
            // Whoever takes the value may walk all of it.
            spend(value.weight());
            return value;
        } catch (EvalException failed) {
            if (!evenIfInvalid && ((failed.isCertain() && budget.catchers > 0) || budget.left < 0)) {
                throw failed;
            }
            return unknownFromReferences(expression, failed);
        }
    }

    /** What cannot be worked out is still as secret and as unsteady as the names that it reads. */
    private Value unknownFromReferences(Expr expression, EvalException cause) {
        List<Value> read = new ArrayList<>(cause.marks());
        for (Reference reference : budget.left < 0 ? List.<Reference>of() : Reference.in(expression)) {

            Value value =
                    bound.containsKey(reference.root()) ? bound.get(reference.root()) : scope.root(reference.root());
            for (int i = 1; i < reference.names().size() && value instanceof Value.Namespace namespace; i++) {
                value = namespace.members().get(reference.names().get(i), reference.span());
            }
            read.add(Values.plain(value));
            budget.left -= WEIGHT_PER_STEP + read.get(read.size() - 1).weight();
        }
        return Values.unknownFrom(Values.show(unknownAt(expression.span())), read);
    }

    private static Value unknownAt(Span span) {
        return Value.unknown("value at " + span.line() + ":" + span.column());
    }

    private Value lazy(Expr expression) {
        spend(WEIGHT_PER_STEP);
        if (expression instanceof Expr.StringLiteral string) {
            return new Value.Str(string.text());
        }
        if (expression instanceof Expr.Traversal traversal) {
            Value base = traversal.base() instanceof Expr.Variable ? lazy(traversal.base()) : value(traversal.base());
            return new Traversals(this, traversal.span()).follow(base, traversal.steps());
        }
        if (expression instanceof Expr.Variable variable) {
            Value local = bound.get(variable.name());
            return local != null ? local : scope.root(variable.name());
        }
        if (expression instanceof Expr.Template template) {
            return template(template);
        }
        if (expression instanceof Expr.Interpolation interpolation) {
            return value(interpolation.value());
        }
        if (expression instanceof Expr.Call call) {
            return Functions.call(call, this);
        }
        if (expression instanceof Expr.Conditional conditional) {
            return conditional(conditional);
        }
        if (expression instanceof Expr.Tuple tuple) {
            return Value.list(values(tuple.items()));
        }
        if (expression instanceof Expr.ObjectLiteral object) {
            return object(object);
        }
        if (expression instanceof Expr.For comprehension) {
            return new Loops(this).comprehension(comprehension);
        }
        if (expression instanceof Expr.Repetition repetition) {
            return new Loops(this).repetition(repetition);
        }
        return scalar(expression);
    }

    private Value scalar(Expr expression) {
        if (expression instanceof Expr.Binary binary) {
            Value left = value(binary.left());
            boolean decided = binary.operator().equals(left.equals(Value.of(true)) ? "||" : "&&");
            return left instanceof Value.Bool && decided
                    ? left
                    : Operators.binary(binary.operator(), left, value(binary.right()));
        }
        if (expression instanceof Expr.Unary unary) {
            return Operators.unary(unary.operator(), value(unary.operand()));
        }
        if (expression instanceof Expr.NumberLiteral number) {
            return new Value.Num(number.value());
        }
        return expression instanceof Expr.BoolLiteral bool ? Value.of(bool.value()) : new Value.Null();
    }

    List<Value> values(List<Expr> expressions) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            values.add(value(expression));
        }
        return values;
    }

    Evaluator with(Map<String, Value> names) {
        Map<String, Value> inner = new HashMap<>(bound);
        inner.putAll(names);
        return new Evaluator(scope, inner, budget, templateDepth);
    }

    private Value template(Expr.Template template) {
        TextBuilder text = new TextBuilder(template.span());
        for (Expr part : template.parts()) {
            Text piece = textOf(part);
            text.add(part instanceof Expr.Interpolation ? piece.splicedAt(part.span()) : piece);
        }
        return text.build();
    }

    /** A part that is no text with today's variables, such as a null default, is a hole. */
    private Text textOf(Expr part) {
        try {
            return Values.toText(value(part), part.span());
        } catch (EvalException failed) {
            if (budget.catchers > 0 || !failed.isCertain()) {
                throw failed;
            }
            return Values.toText(unknownAt(part.span()), part.span());
        }
    }

    private Value object(Expr.ObjectLiteral object) {
        Map<String, Value> members = new HashMap<>();
        for (Expr.Entry entry : object.entries()) {
            members.put(Values.toKnownString(value(entry.key())), value(entry.value()));
        }
        return Value.object(members);
    }

    private Value conditional(Expr.Conditional conditional) {
        Value condition = value(conditional.condition());
        if (Values.isKnown(condition)) {
            boolean holds = Values.toBool(condition);
            Value chosen = value(holds ? conditional.whenTrue() : conditional.whenFalse());
            // Both branches get one type, so beside a string a number or a bool becomes a string.
            Expr other = holds ? conditional.whenFalse() : conditional.whenTrue();
            return other instanceof Expr.StringLiteral ? Types.primitive("string", chosen, conditional.span()) : chosen;
        }
        if (scope.assumption() == Assumption.NONE) {
            List<Value> all = List.of(
                    condition, orUnknown(conditional.whenTrue(), true), orUnknown(conditional.whenFalse(), true));
            Span span = conditional.span();
            return new Value.Unknown(Hole.derived("choice at " + span.line() + ":" + span.column(), Values.holes(all)));
        }
        boolean holds = scope.assumption().holds(condition);
        Expr assumed = holds ? conditional.whenTrue() : conditional.whenFalse();
        Expr other = holds ? conditional.whenFalse() : conditional.whenTrue();
        return firstValid(() -> value(assumed), () -> value(other));
    }

    Value firstValid(Supplier<Value> attempt, Supplier<Value> fallback) {
        budget.catchers++;
        try {
            return attempt.get();
        } catch (EvalException failed) {
            if (!failed.isCertain()) {
                throw failed;
            }
        } finally {
            budget.catchers--;
        }
        return fallback.get();
    }
}
