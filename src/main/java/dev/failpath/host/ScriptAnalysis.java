package dev.failpath.host;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the interpreter found in a host's scripts, over all their variants.
 *
 * @param reruns what goes wrong when the scripts run again
 * @param newTargets what the scripts meet because the same run has only just made it
 * @param shIsBash there is evidence that {@code /bin/sh} is bash on the machine
 * @param firstVariants maps each variant of a script that is a list of lines to the first variant that shares a command
 *     with it; see {@link InlineVariantGroups}
 */
public record ScriptAnalysis(
        Trace trace,
        Reruns reruns,
        List<PrintedSecret> printedSecrets,
        NewTargets newTargets,
        boolean shIsBash,
        Supplier<Map<Span, Span>> firstVariants) {

    /**
     * What goes wrong on a rerun.
     *
     * @param harm what the next run meets or does after a command has stopped this one, by the command's span
     * @param harmAtStart the same for the other commands, from what the earlier steps alone have left
     */
    public record Reruns(List<RerunProblem> problems, Map<Span, Consequence> harm, Consequence harmAtStart) {

        public Consequence harmAfter(Invocation command) {
            return harm.getOrDefault(command.span(), Consequence.RECOVERS).or(harmAtStart);
        }
    }

    /**
     * What scripts meet on or about new machines and services.
     *
     * @param unknownHostKeys the commands that log in with no step having recorded a host key, each with the machine that is new, if one is
     */
    public record NewTargets(List<Race> races, Map<Span, Optional<String>> unknownHostKeys) {
        public static final NewTargets NONE = new NewTargets(List.of(), Map.of());
    }

    /**
     * A sensitive value that the host prints when its script fails.
     *
     * @param help how to pass the value so that it is not printed
     * @param path how the value gets printed
     */
    public record PrintedSecret(Span span, String help, List<Note> path) {}

    /** Identifies the script at a location. Variants of the host's own script that share a command count as one. */
    public Span scriptAt(ScriptLocation location) {
        return location.callers().isEmpty()
                ? firstVariants.get().getOrDefault(location.script(), location.script())
                : location.script();
    }

    public ScriptAnalysis with(NewTargets others) {
        return new ScriptAnalysis(trace, reruns, printedSecrets, others, shIsBash, firstVariants);
    }

    public ScriptAnalysis withReruns(Reruns others) {
        return new ScriptAnalysis(trace, others, printedSecrets, newTargets, shIsBash, firstVariants);
    }

    public ScriptAnalysis withSecrets(List<PrintedSecret> secrets) {
        return new ScriptAnalysis(trace, reruns, secrets, newTargets, shIsBash, firstVariants);
    }

    public ScriptAnalysis withShAsBash() {
        return new ScriptAnalysis(trace, reruns, printedSecrets, newTargets, true, firstVariants);
    }

    public ScriptAnalysis withUnread(List<Unread> parts) {
        Trace longer = Trace.concat(List.of(trace, Trace.ofUnread(parts)));
        return new ScriptAnalysis(longer, reruns, printedSecrets, newTargets, shIsBash, firstVariants);
    }
}
