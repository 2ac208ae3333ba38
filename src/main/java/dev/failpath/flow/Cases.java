package dev.failpath.flow;

import dev.failpath.flow.Context.Mark;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code case}. An unknown subject takes every arm that may match. */
record Cases(Interpreter interpreter, Context context) {
    List<State> exec(Node.Case choice, State state) {
        List<State> results = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(interpreter, List.of(choice.subject()), state, context)) {
            Text subject = expansion.text(choice.subject());
            interpreter.run().waits().noteTest(choice.subject().span(), List.of(subject));
            boolean ofFault = PathFault.taints(subject);
            State start = expansion.state().noting(Handlers::atDecision);
            List<State> unmatched =
                    List.of(ofFault ? start.noting(fault -> fault.handled(Failure.Handling.TESTED)) : start);
            for (int i = 0; i < choice.items().size() && !unmatched.isEmpty(); i++) {
                Status matches = matchesAny(subject, choice.items().get(i).patterns(), expansion);
                List<State> decided = unmatched.get(0).with(matches).branches();
                unmatched = decided.stream()
                        .filter(branch -> branch.status().failed())
                        .toList();
                if (!decided.get(0).status().failed()) {
                    results.addAll(
                            arm(choice.items(), i, decided.get(0), ofFault ? context.with(Mark.HANDLER) : context));
                }
            }
            unmatched.forEach(rest -> results.add(rest.with(Status.OK)));
        }
        return States.merge(results);
    }

    private static Status matchesAny(Text subject, List<Word> patterns, WordExpansion expansion) {
        Status best = Status.of(false);
        for (Word pattern : patterns) {
            Status matches = Tests.matches(subject, expansion.pattern(pattern), expansion.budget());
            if (!matches.failed() && matches.doubt() == null) {
                return matches;
            }
            best = matches.failed() ? best : matches;
        }
        return best;
    }

    private List<State> arm(List<Node.CaseItem> items, int index, State state, Context inner) {
        List<State> results = interpreter.exec(items.get(index).body(), state, inner);
        return items.get(index).fallsThrough() && index + 1 < items.size()
                ? States.then(results, after -> arm(items, index + 1, after, inner))
                : results;
    }
}
