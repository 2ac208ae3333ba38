package dev.failpath.eval;

import dev.failpath.eval.function.CallContext;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Arithmetic;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Operators;
import dev.failpath.eval.value.Ordering;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates HCL expressions as far as the files show their values. Any part of a result may be unknown. */
public final class Evaluator implements CallContext {
    public static final int MOST_OPERATIONS = 200_000;
    private static final Limit TOO_MUCH_WORK =
            new Limit("evaluating it takes more than the limit of " + MOST_OPERATIONS + " steps");
    private static final int WEIGHT_PER_OPERATION = 50;
    private static final int PARSING_WEIGHT = 1000;

    private static final int DEEPEST_TEMPLATE = 16;

    private final Scope scope;
    private final Map<String, Value> bound;
    private final SharedState state;
    private final int templateDepth;

    /** The work limit and the counters that all the evaluators of one expression share. */
    private static final class SharedState {
        long weightLeft = (long) MOST_OPERATIONS * WEIGHT_PER_OPERATION;

        /** How many enclosing expressions, such as {@code try}, act on an error. */
        int enclosingTries;

        /** How many parts so far have been given a value although Terraform may fail on them. */
        int possibleErrors;

        /** The limits that have left a part unknown, in the order in which they were met. */
        final List<Limit> limits = new ArrayList<>();

        boolean skipsHashes;
    }

    private Evaluator(Scope scope, Map<String, Value> bound, SharedState state, int templateDepth) {
        this.scope = scope;
        this.bound = bound;
        this.state = state;
        this.templateDepth = templateDepth;
    }

    /** Evaluates an expression, and never throws: a part that has no value, for whatever reason, is unknown. */
    public static Value evaluate(Expr expression, Scope scope) {
        return new Evaluator(scope, Map.of(), new SharedState(), 0).orUnknown(expression, true);
    }

    /**
     * Whether a second run may give the expression another value. Most triggers are hashes, so a first pass tries to
     * tell without computing any.
     */
    public static boolean varies(Expr expression, Scope scope) {
        SharedState withoutHashes = new SharedState();
        withoutHashes.skipsHashes = true;
        return varies(new Evaluator(scope, Map.of(), withoutHashes, 0).valueOrUnknown(expression))
                && varies(evaluate(expression, scope));
    }

    private static boolean varies(Value value) {
        return Values.holes(List.of(value)).stream().anyMatch(Hole::varies);
    }

    /** Renders a template file as {@code templatefile} does. */
    public static Value render(Text template, Value variables, Scope scope) {
        try {
            return new Evaluator(scope, Map.of(), new SharedState(), 0).renderTemplate(template, variables);
        } catch (EvalException failed) {
            return Values.unknownFrom(Values.show(unknownAt(template.span())), failed.limitHoles());
        }
    }

    @Override
    public Value renderTemplate(Text template, Value variables) {
        if (templateDepth >= DEEPEST_TEMPLATE) {
            throw EvalException.past(
                    new Limit("templates include each other deeper than the limit of " + DEEPEST_TEMPLATE + " levels"));
        }
        spendOnParsing(template);
        Scope inner = new TemplateScope(scope, variables);
        return new Evaluator(inner, Map.of(), state, templateDepth + 1).value(TemplateScope.parse(template));
    }

    @Override
    public void spend(long weight) {
        state.weightLeft -= weight;
        if (state.weightLeft < 0) {
            throw EvalException.past(TOO_MUCH_WORK);
        }
    }

    @Override
    public void spendOnParsing(Text text) {
        spend(PARSING_WEIGHT + text.weight() * 5L);
    }

    @Override
    public boolean assumes() {
        return scope.assumption() != Assumption.NONE;
    }

    @Override
    public boolean skipsEncoding() {
        return scope.assumption().skipsEncoding();
    }

    @Override
    public boolean skipsHashes() {
        return state.skipsHashes;
    }

    /**
     * Whether an enclosing expression, such as {@code try} or {@code can}, acts on an error. Only then does it matter
     * whether there is one.
     */
    boolean isInTry() {
        return state.enclosingTries > 0;
    }

    @Override
    public void notePossibleError() {
        state.possibleErrors++;
    }

    int possibleErrors() {
        return state.possibleErrors;
    }

    @Override
    public ScopeFiles files() {
        return scope.files();
    }

    Scope scope() {
        return scope;
    }

    /**
     * Evaluates a part of an expression. Unless an enclosing {@code try} acts on an error, only the smallest part that
     * fails becomes unknown, so the text around it is kept.
     */
    @Override
    public Value value(Expr expression) {
        return orUnknown(expression, false);
    }

    Value valueOrUnknown(Expr expression) {
        return orUnknown(expression, true);
    }

    /** The value of the expression, or null if Terraform fails on it. */
    @Nullable
    Value valueIfValid(Expr expression) {
        return this.<Optional<Value>>firstValid(() -> Optional.of(value(expression)), Optional::empty)
                .orElse(null);
    }

    /**
     * The type of a branch that is not taken. The branch is evaluated with no assumption and a quarter of the remaining
     * work, so that it cannot keep the other branch from being read.
     */
    Type typeOf(Expr expression, Type ifInvalid) {
        SharedState part = new SharedState();
        long granted = state.weightLeft / 4;
        part.weightLeft = granted;
        part.skipsHashes = true;
        try {
            Value value = new Evaluator(new ExactScope(scope), bound, part, templateDepth).valueIfValid(expression);
            state.possibleErrors += value == null ? 0 : part.possibleErrors;
            return value == null ? ifInvalid : value.type();
        } catch (EvalException pastLimit) {
            return Type.UNDECIDED;
        } finally {
            state.weightLeft -= granted - Math.max(0, part.weightLeft);
        }
    }

    /**
     * Returns the value, or throws if it holds a sequence that Terraform may have turned into a set with another order.
     * Under an assumption, the written order is taken to hold.
     */
    Value requireStableOrder(Value value) {
        if (!assumes() && Ordering.mayChange(value)) {
            throw EvalException.notKnown();
        }
        return value;
    }

    private Value orUnknown(Expr expression, boolean evenIfInvalid) {
        int earlierLimits = state.limits.size();
        try {
            Value value = Values.resolve(valueOrNamespace(expression));
            // The caller may walk the whole value, so its size is charged.
            spend(value.weight());
            if (value instanceof Value.Unknown || value.type().equals(Type.UNDECIDED)) {
                notePossibleError();
            }
            return value;
        } catch (EvalException failed) {
            if (!evenIfInvalid && ((failed.isCertain() && isInTry()) || state.weightLeft < 0)) {
                throw failed;
            }
            notePossibleError();
            noteLimit(failed);
            return unknownFromReferences(expression, state.limits.subList(earlierLimits, state.limits.size()));
        }
    }

    void noteLimit(EvalException failed) {
        Limit limit = failed.limit();
        if (limit != null) {
            state.limits.add(limit);
        }
    }

    /**
     * The unknown for an expression that cannot be evaluated. It is sensitive, or varies between runs, if any name in
     * the expression does.
     */
    private Value unknownFromReferences(Expr expression, List<Limit> limits) {
        List<Value> read = new ArrayList<>();
        limits.stream().distinct().forEach(limit -> read.add(new Value.Unknown(limit.hole("limit"))));
        for (Reference reference : state.weightLeft < 0 ? List.<Reference>of() : Reference.in(expression)) {
            Value value =
                    bound.containsKey(reference.root()) ? bound.get(reference.root()) : scope.root(reference.root());
            for (int i = 1; i < reference.names().size() && value instanceof Value.Namespace namespace; i++) {
                value = namespace.members().get(reference.names().get(i), reference.span());
            }
            read.add(Values.resolve(value));
            state.weightLeft -= WEIGHT_PER_OPERATION + read.get(read.size() - 1).weight();
        }
        return Values.unknownFrom(Values.show(unknownAt(expression.span())), read);
    }

    static Value unknownAt(Span span) {
        return Value.unknown("value at " + span.line() + ":" + span.column());
    }

    private Value valueOrNamespace(Expr expression) {
        spend(WEIGHT_PER_OPERATION);
        if (expression instanceof Expr.StringLiteral string) {
            return new Value.Str(string.text());
        }
        if (expression instanceof Expr.Traversal traversal) {
            Value base = traversal.base() instanceof Expr.Variable
                    ? valueOrNamespace(traversal.base())
                    : value(traversal.base());
            return new Traversals(this, traversal.span()).follow(base, traversal.traversers());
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
            return new Calls(this).call(call);
        }
        if (expression instanceof Expr.Conditional conditional) {
            return new Conditionals(this).conditional(conditional);
        }
        if (expression instanceof Expr.Tuple tuple) {
            return Value.tuple(values(tuple.items()));
        }
        if (expression instanceof Expr.ObjectLiteral object) {
            return object(object);
        }
        if (expression instanceof Expr.For comprehension) {
            return new ForExpressions(this).comprehension(comprehension);
        }
        if (expression instanceof Expr.Repetition repetition) {
            return new ForExpressions(this).repetition(repetition);
        }
        return scalar(expression);
    }

    private Value scalar(Expr expression) {
        if (expression instanceof Expr.Binary binary) {
            if (binary.operator().equals("&&") || binary.operator().equals("||")) {
                return new Conditionals(this).logical(binary);
            }
            Value result = Operators.binary(binary.operator(), value(binary.left()), value(binary.right()));
            spend(Arithmetic.costOf(result));
            return result;
        }
        if (expression instanceof Expr.Unary unary) {
            return Operators.unary(unary.operator(), value(unary.operand()));
        }
        if (expression instanceof Expr.NumberLiteral number) {
            return Arithmetic.parsed(number.value());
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

    /** Evaluates an expression on request, with a work limit of its own. */
    Supplier<Optional<Value>> deferred(Expr expression) {
        return () ->
                Optional.of(new Evaluator(scope, bound, new SharedState(), templateDepth).valueOrUnknown(expression));
    }

    Evaluator withVariables(Map<String, Value> names) {
        Map<String, Value> inner = new HashMap<>(bound);
        inner.putAll(names);
        return new Evaluator(scope, inner, state, templateDepth);
    }

    private Value template(Expr.Template template) {
        TextBuilder text = new TextBuilder(template.span());
        for (Expr part : template.parts()) {
            Text piece = textOf(part);
            text.add(part instanceof Expr.Interpolation ? piece.splicedAt(part.span()) : piece);
        }
        return text.build();
    }

    /**
     * The text of one part of a template. A part that is no string with today's variables, such as a null default, is a
     * hole.
     */
    private Text textOf(Expr part) {
        try {
            return Values.toText(value(part), part.span());
        } catch (EvalException failed) {
            if (state.enclosingTries > 0 || !failed.isCertain()) {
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

    <T> T firstValid(Supplier<T> attempt, Supplier<T> fallback) {
        state.enclosingTries++;
        try {
            return attempt.get();
        } catch (EvalException failed) {
            if (!failed.isCertain()) {
                throw failed;
            }
        } finally {
            state.enclosingTries--;
        }
        return fallback.get();
    }
}
