package dev.failpath.rule.script;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.source.Span;
import dev.failpath.terraform.provision.AnalysedStep;
import java.nio.file.Path;
import java.util.List;

/** What the findings of a script rule must share to be reported as one. */
final class Causes {
    private Causes() {}

    /** The instances of an {@code inline} list that share a command are one script, even if their first lines differ. */
    static Span script(AnalysedStep step, ScriptLocation place) {
        if (step.provisioner().argument("inline") == null || !place.callers().isEmpty()) {
            return place.script();
        }
        return step.firstVariants().get().getOrDefault(place.script(), place.script());
    }

    /** Steps of one resource that each run the same program, and nothing else, are one script written as blocks. */
    static Object scriptOrSeries(AnalysedStep step, Invocation command) {
        boolean standsAlone = step.provisioner().block().span().holds(command.span())
                && step.trace().commands().stream()
                        .allMatch(other -> other.span().equals(command.span())
                                || !other.behaviour().matters());
        return standsAlone
                ? List.of(step.resource().block().header(), command.behaviour().program())
                : script(step, command.location());
    }

    /** One wait for a new service, ahead of them all, mends every step of the module that is first to talk to it. */
    static Object newService(AnalysedStep step, AnalysedStep.FirstContact contact) {
        return List.of(moduleOf(step), contact.maker());
    }

    /** Of the steps of a module that each start with the same wait, only the first to run waits at all. */
    static Object scriptOrSameWait(AnalysedStep step, ScriptLocation loop) {
        boolean standsAlone = step.trace().unboundedLoops().stream()
                .allMatch(other -> other.loop().span().equals(loop.span()));
        return standsAlone ? List.of(moduleOf(step), loop.span().text()) : script(step, loop);
    }

    private static Path moduleOf(AnalysedStep step) {
        return step.resource().block().header().file().path().resolveSibling("");
    }
}
