package dev.failpath.host;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins the traces of a host's variants. A thousand instances of {@code useradd u${count.index}} fail in the same way
 * and give the same findings, so only the first one's failures are kept.
 */
public final class VariantTraces {
    private VariantTraces() {}

    /** The failures and HTTP errors of one variant, without the operands of their commands. */
    private record Outcomes(List<Outcome> failures, List<Outcome> httpErrors) {}

    private record Outcome(Command command, boolean retried, List<Ending> endings) {
        static List<Outcome> allOf(List<Failure> failures) {
            return failures.stream()
                    .map(failure -> new Outcome(
                            Command.of(failure.command()),
                            failure.retried(),
                            failure.endings().stream().map(Ending::of).toList()))
                    .toList();
        }
    }

    private record Ending(
            int status,
            Failure.Handling handling,
            Failure.Loss loss,
            Command blamed,
            boolean answerUsed,
            @Nullable Span last,
            boolean guessed,
            boolean recovered,
            boolean presumed) {
        static Ending of(Failure.Ending ending) {
            return new Ending(
                    ending.status(),
                    ending.handling(),
                    ending.loss(),
                    Command.of(ending.blamed()),
                    ending.answerUsed(),
                    ending.last(),
                    ending.guessed(),
                    ending.recovered(),
                    ending.presumed());
        }
    }

    private record Command(
            ScriptLocation place,
            Invocation.Usage setting,
            String label,
            Behaviour.Effect effect,
            Behaviour.Stakes stakes,
            Behaviour.Attempts attempts,
            Set<Behaviour.Trait> traits,
            Behaviour.Advice advice,
            boolean runsOthers,
            boolean isFileChore,
            boolean failsOnRerun) {
        static Command of(Invocation command) {
            Behaviour behaviour = command.behaviour();
            return new Command(
                    command.location(),
                    command.usage(),
                    behaviour.label(),
                    behaviour.effect(),
                    behaviour.stakes(),
                    behaviour.attempts(),
                    behaviour.traits(),
                    behaviour.advice(),
                    behaviour.runs() != null,
                    behaviour.isLocalHousekeeping(),
                    behaviour.failsOnRerun());
        }
    }

    public static Trace join(List<Trace> variants) {
        if (variants.size() < 2) {
            return Trace.concat(variants);
        }
        Set<Outcomes> seen = new HashSet<>();
        List<Trace> kept = new ArrayList<>();
        for (Trace trace : variants) {
            boolean isNew = seen.add(new Outcomes(Outcome.allOf(trace.failures()), Outcome.allOf(trace.httpErrors())));
            kept.add(isNew ? trace : trace.withoutFailures());
        }
        return Trace.concat(kept);
    }
}
