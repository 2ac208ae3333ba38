package dev.failpath.flow.sh;

import dev.failpath.flow.intent.FailureHandlers;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Failure;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code case}. An unknown subject takes every arm that may match. */
record CaseCommand(Interpreter interpreter, ExecutionContext context) {
    List<PathState> exec(Node.Case choice, PathState state) {
        List<PathState> results = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(interpreter, List.of(choice.subject()), state, context)) {
            Text subject = expansion.text(choice.subject());
            interpreter.pass().recorder().loopBounds().noteTest(choice.subject().span(), List.of(subject));
            boolean ofFailure = FailureTaint.isIn(subject);
            PathState start = expansion.state().updatingFailure(FailureHandlers::atDecision);
            List<PathState> unmatched = List.of(
                    ofFailure ? start.updatingFailure(failure -> failure.handled(Failure.Handling.TESTED)) : start);
            for (int i = 0; i < choice.items().size() && !unmatched.isEmpty(); i++) {
                ExitStatus matches = matchesAny(subject, choice.items().get(i).patterns(), expansion);
                List<PathState> decided = unmatched.get(0).with(matches).branches();
                unmatched = decided.stream()
                        .filter(branch -> branch.status().failed())
                        .toList();
                if (!decided.get(0).status().failed()) {
                    results.addAll(arm(
                            choice.items(),
                            i,
                            decided.get(0),
                            context.withIf(Mark.HANDLER, ofFailure).withIf(Mark.CONDITIONAL, !subject.isKnown())));
                }
            }
            unmatched.forEach(rest -> results.add(rest.with(ExitStatus.OK)));
        }
        return PathStates.merge(results);
    }

    private static ExitStatus matchesAny(Text subject, List<Word> patterns, WordExpansion expansion) {
        ExitStatus best = ExitStatus.of(false);
        for (Word pattern : patterns) {
            ExitStatus matches = TestBuiltin.matches(subject, expansion.pattern(pattern), expansion.budget());
            if (!matches.failed() && matches.uncertainty() == null) {
                return matches;
            }
            best = matches.failed() ? best : matches;
        }
        return best;
    }

    private List<PathState> arm(List<Node.CaseItem> items, int index, PathState state, ExecutionContext inner) {
        List<PathState> results = interpreter.exec(items.get(index).body(), state, inner);
        return items.get(index).fallsThrough() && index + 1 < items.size()
                ? PathStates.flatMap(results, after -> arm(items, index + 1, after, inner))
                : results;
    }
}
