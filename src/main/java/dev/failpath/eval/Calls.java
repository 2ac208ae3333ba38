package dev.failpath.eval;

import dev.failpath.eval.function.Functions;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Evaluates function calls, and {@code try} and {@code can}, which take expressions where other functions take values. */
record Calls(Evaluator evaluator) {
    Value call(Expr.Call call) {
        String name = call.function().startsWith("core::") ? call.function().substring(6) : call.function();
        Value result = call(name, call);
        List<Expr> arguments = call.arguments();
        if (name.equals("element") && arguments.size() == 2 && result instanceof Value.Unknown) {
            return textOfInstance(arguments.get(0), arguments.get(1)).orElse(result);
        }
        boolean endsInFallback =
                switch (name) {
                    case "try", "coalesce", "coalescelist" -> arguments.size() > 1;
                    case "lookup" -> arguments.size() == 3;
                    default -> false;
                };
        return endsInFallback && !call.expandsLast() && evaluator.assumes()
                ? Fallbacks.attach(result, evaluator.deferred(fallbackOf(name, call)))
                : result;
    }

    /**
     * Reads {@code element(data.template_file.a.*.rendered, i)} as {@code data.template_file.a[i].rendered}. One instance's
     * text may be known where the list of all is not.
     */
    private Optional<Value> textOfInstance(Expr list, Expr index) {
        if (!(list instanceof Expr.Traversal path)
                || path.traversers().size() < 2
                || !(path.traversers().get(path.traversers().size() - 2) instanceof Expr.Splat)) {
            return Optional.empty();
        }
        List<Expr.Traverser> traversers = new ArrayList<>(path.traversers());
        traversers.set(traversers.size() - 2, new Expr.Index(index, false));
        return Optional.ofNullable(evaluator.valueIfValid(new Expr.Traversal(path.base(), traversers, path.span())))
                .filter(Value.Str.class::isInstance);
    }

    /** What the call gives if its first argument has nothing: {@code try(b, c)} for {@code try(a, b, c)}. */
    private static Expr fallbackOf(String name, Expr.Call call) {
        List<Expr> rest = call.arguments()
                .subList(name.equals("lookup") ? 2 : 1, call.arguments().size());
        return rest.size() == 1 ? rest.get(0) : new Expr.Call(call.function(), rest, false, call.span());
    }

    private Value call(String name, Expr.Call call) {
        if (name.equals("try")) {
            return firstThatWorks(call.arguments());
        }
        if (name.equals("can") && call.arguments().size() == 1) {
            return evaluator.firstValid(() -> can(call.arguments().get(0)), () -> Value.of(false));
        }
        if (Functions.variesEachRun(name)) {
            return new Value.Unknown(Hole.varying(name + "()"));
        }
        List<Value> values = new ArrayList<>(evaluator.values(call.arguments()));
        try {
            if (call.expandsLast()) {
                values.addAll(Values.toItems(values.get(values.size() - 1)));
                values.remove(call.arguments().size() - 1);
            }
            Value result = evaluator.scope().call(name, values, call.span());
            result = result != null ? result : Functions.apply(name, values, call.span(), evaluator);
            // The function may refuse what an unknown part turns out to be.
            if (evaluator.isInTry() && !values.stream().allMatch(Values::isDecided) && !Functions.onlySelects(name)) {
                evaluator.notePossibleError();
            }
            return result != null ? evaluator.requireStableOrder(result) : Functions.unknownResult(name, values);
        } catch (EvalException failed) {
            if (failed.isCertain()) {
                throw failed;
            }
            if (failed.limitHoles().isEmpty()) {
                Value unknown = Functions.unknownResult(name, values);
                return Functions.whyNoFile(name, values, evaluator.files())
                        .map(cause -> Values.mapHoles(unknown, cause::explaining))
                        .orElse(unknown);
            }
            evaluator.noteLimit(failed);
            evaluator.spend(Value.LARGEST);
            values.addAll(failed.limitHoles());
            return Values.unknownFrom(name + "()", values);
        }
    }

    private Value firstThatWorks(List<Expr> attempts) {
        if (attempts.isEmpty()) {
            throw EvalException.invalid("no expression succeeded");
        }
        if (attempts.size() == 1 && !evaluator.isInTry()) {
            return evaluator.value(attempts.get(0));
        }
        int possibleErrors = evaluator.possibleErrors();
        Value result = evaluator.valueIfValid(attempts.get(0));
        if (result == null) {
            return firstThatWorks(attempts.subList(1, attempts.size()));
        }
        if (result instanceof Value.Unknown unknown) {
            return new Value.Unknown(unknown.hole());
        }
        return evaluator.possibleErrors() == possibleErrors || evaluator.assumes()
                ? result
                : Functions.unknownResult("try", List.of(result));
    }

    private Value can(Expr attempt) {
        int possibleErrors = evaluator.possibleErrors();
        Value result = evaluator.value(attempt);
        if (evaluator.possibleErrors() == possibleErrors) {
            return Value.of(true);
        }
        // Conditions are told apart by name, so a known result cannot name this one: `can(1)` may stand for any call.
        return Values.unknownFrom(
                "can("
                        + (Values.isKnown(result)
                                ? Values.show(Evaluator.unknownAt(attempt.span()))
                                : Values.show(result))
                        + ")",
                List.of(result),
                Type.BOOL);
    }
}
