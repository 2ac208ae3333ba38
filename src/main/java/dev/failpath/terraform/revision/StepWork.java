package dev.failpath.terraform.revision;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.List;
import java.util.stream.Stream;

/** Tells how much is lost when the create-time provisioners of one resource do not run again. */
record StepWork(List<ProvisionerHost> steps) {
    /** Whether a step does more than wait, print or keep files on the machine where Terraform runs. */
    static boolean matters(ProvisionerHost step) {
        return step.hasOtherWork()
                || !step.trace().unread().isEmpty()
                || step.trace().work().stream()
                        .anyMatch(command -> step.runsOverConnection()
                                || command.usage().remote()
                                || !command.behaviour().isLocalHousekeeping());
    }

    /** Whether the machine is only a place to run a client such as {@code kubectl}, whose work outlives the machine. */
    boolean onlyUsesServices() {
        return commands().anyMatch(StepWork::isClient) && commands().noneMatch(StepWork::changesSystem);
    }

    /**
     * Whether a step is known to set its machine up. An upload beside a script may be only that script, so then the script
     * decides. A {@code local-exec} may be given an address for any purpose, so it needs a command that is known to change
     * something, or to connect.
     */
    boolean setsUpMachine(ProvisionerHost step) {
        if (endsElsewhere()) {
            return false;
        }
        if (step.hasOtherWork()) {
            return steps.stream().noneMatch(ProvisionerHost::runsOverConnection);
        }
        return step.runsOverConnection()
                ? !step.trace().unread().isEmpty()
                        || step.trace().work().stream()
                                .anyMatch(
                                        command -> !command.behaviour().has(Trait.ROUTINE) || uploadsMoreThanScripts())
                : step.trace().work().stream()
                        .anyMatch(command -> changesSystem(command.behaviour()) || reachesOut(command));
    }

    /** Whether the last work on the machine goes to a service or another machine, so that the rest may only prepare for it. */
    private boolean endsElsewhere() {
        return steps.stream()
                .filter(ProvisionerHost::runsOverConnection)
                .flatMap(step -> step.trace().work().stream())
                .reduce((earlier, later) -> later)
                .filter(last -> isClient(last.behaviour()) || reachesOut(last))
                .isPresent();
    }

    private boolean uploadsMoreThanScripts() {
        return steps.stream().filter(ProvisionerHost::hasOtherWork).count()
                > steps.stream()
                        .filter(ProvisionerHost::runsOverConnection)
                        .mapToLong(step -> step.trace().scripts().size() - 1L)
                        .sum();
    }

    private static boolean reachesOut(Invocation command) {
        return command.usage().remote()
                || command.behaviour().objectUses().stream()
                        .anyMatch(use -> !command.objectOf(use).machine().isEmpty());
    }

    private Stream<Behaviour> commands() {
        return steps.stream().flatMap(step -> step.trace().work().stream()).map(Invocation::behaviour);
    }

    private static boolean isClient(Behaviour command) {
        return command.service() != null || command.has(Trait.SENDS);
    }

    /** Whether a command is known to change more than files, as one that installs a package or starts a unit does. */
    private static boolean changesSystem(Behaviour command) {
        return command.effect() == Behaviour.Effect.CHANGE
                && !isClient(command)
                && !command.has(Trait.ROUTINE)
                && (command.objectUses().isEmpty()
                        || !command.objectUses().stream().allMatch(ObjectUse::namesPath));
    }
}
