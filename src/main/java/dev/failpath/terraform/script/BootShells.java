package dev.failpath.terraform.script;

import dev.failpath.cloudinit.UserData;
import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what {@code /bin/sh} is in each variant of user data, since one template may serve images of several systems. */
final class BootShells {
    /** The bash syntax in the variants whose {@code /bin/sh} is not known to be bash. */
    private final Set<Span> atRisk = new HashSet<>();

    private boolean isBashSomewhere;
    private boolean isOtherSomewhere;

    /** Adds one variant, with the traces of its scripts. */
    void add(UserData data, List<Trace> traces) {
        Trace trace = Trace.concat(traces);
        Set<Trait> signs = signsIn(data, trace);
        boolean isBash = signs.equals(Set.of(Trait.SH_IS_BASH));
        isBashSomewhere |= isBash;
        isOtherSomewhere |= signs.contains(Trait.SH_IS_PLAIN);
        if (!isBash) {
            trace.bashisms().forEach(use -> atRisk.add(use.bashism().span()));
        }
    }

    boolean isAlwaysBash() {
        return isBashSomewhere && !isOtherSomewhere;
    }

    /** Where the systems differ, leaves out the bash syntax that only those with bash run. */
    Trace narrowed(Trace trace) {
        return isAlwaysBash()
                ? trace
                : trace.withBashisms(use -> atRisk.contains(use.bashism().span()));
    }

    /** A query counts only where there is no other sign, since {@code rpm -qa || dpkg --list} is written for any system. */
    private static Set<Trait> signsIn(UserData data, Trace trace) {
        List<Behaviour> programs = trace.commands().stream()
                .filter(command -> !command.usage().remote())
                .map(Invocation::behaviour)
                .toList();
        Set<Trait> signs = new HashSet<>(data.systemTraits());
        signs.addAll(signsOf(
                programs.stream().filter(program -> program.effect().doesWork()).toList()));
        return signs.isEmpty() ? signsOf(programs) : signs;
    }

    private static Set<Trait> signsOf(List<Behaviour> programs) {
        return Stream.of(Trait.SH_IS_BASH, Trait.SH_IS_PLAIN)
                .filter(trait -> programs.stream().anyMatch(program -> program.has(trait)))
                .collect(Collectors.toSet());
    }
}
