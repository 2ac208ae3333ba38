package dev.failpath.packer;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.Map;

/** Finds what goes wrong under {@code max_retries}. Only a failure starts a step again, so a step that has got to its end meets nothing. */
final class Retries {
    private Retries() {}

    /** Keeps the problems of the commands after which the step can still fail: that of {@code useradd a; curl}, and not that of {@code curl; useradd a}. */
    static ScriptAnalysis.Reruns in(ScriptAnalysis rerun) {
        Trace trace = rerun.trace();
        Map<Span, Integer> first = new HashMap<>();
        Map<Span, Integer> last = new HashMap<>();
        for (int i = 0; i < trace.commands().size(); i++) {
            first.putIfAbsent(trace.commands().get(i).span(), i);
            last.put(trace.commands().get(i).span(), i);
        }
        int lastFailure = trace.failures().stream()
                .filter(failure -> !failure.hangs()
                        && failure.onNewMachine().alwaysFailsScript()
                        && !failure.command().hardlyFails())
                .mapToInt(failure -> last.getOrDefault(failure.command().span(), -1))
                .max()
                .orElse(-1);
        return new ScriptAnalysis.Reruns(
                rerun.reruns().problems().stream()
                        .filter(problem -> problem.halfway() != null
                                || first.getOrDefault(
                                                problem.conflict().command().span(), 0)
                                        < lastFailure)
                        .toList(),
                Map.of(),
                Consequence.RECOVERS);
    }
}
