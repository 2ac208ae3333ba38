package dev.failpath.report;

import dev.failpath.flow.Injection;
import dev.failpath.flow.Invocation;
import dev.failpath.flow.Scene;
import dev.failpath.simulate.Fault;
import dev.failpath.simulate.Run;
import dev.failpath.simulate.Scenario;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Trial;
import dev.failpath.source.Span;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Provisioner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Puts a simulation into the sentences that all its formats share. */
record Account(Simulation simulation, Path workingFolder) {
    /** The fault as {@code --fail} takes it. */
    String faultOf(Trial trial) {
        Fault fault = trial.scenario().fault();
        if (simulation.asked() != null || fault == null) {
            return Objects.toString(simulation.asked(), "");
        }
        return fault.command() != null
                ? placeOf(fault.command().span())
                : stepName(fault.instance(), fault.provisioner());
    }

    String headline(Trial trial) {
        Fault fault = trial.scenario().fault();
        if (fault == null) {
            return "Nothing fails: no script runs a program at " + simulation.asked() + ".";
        }
        String step = "step " + fault.provisioner().index() + " of " + addressOf(fault.instance());
        String often = fault.lasts()
                ? "always"
                : fault.times() == Injection.ALWAYS
                        ? "on every attempt"
                        : fault.times() == 1 ? "once" : fault.times() + " times";
        return fault.command() == null
                ? "Suppose " + step + " (" + placeOf(fault.provisioner().header()) + ") fails " + often + "."
                : "Suppose " + commandOf(fault.command()) + " fails " + often + ", in " + step + ".";
    }

    String commandLine(Scenario scenario, int run) {
        Integer replaced = scenario.replaced();
        return run == 0
                ? engine() + " " + scenario.first().label()
                        + (replaced == null ? "" : " -replace=" + quoted(addressOf(replaced)))
                : engine() + " " + scenario.then().label();
    }

    /** What went wrong in a run, and what it left behind. */
    List<String> eventsOf(Run run) {
        List<String> events = new ArrayList<>();
        run.refusedBy()
                .ifPresent(instance -> events.add("The plan fails, because " + instance.address()
                        + " would be destroyed and has prevent_destroy."));
        run.steps().stream()
                .filter(step -> step.scene().outcome() != Scene.Outcome.FINE)
                .forEach(step ->
                        events.add(stepName(step.instance(), step.provisioner()) + ": " + whatHappens(step) + "."));
        run.uncleaned()
                .forEach(instance ->
                        events.add(addressOf(instance) + ": the old object goes without its destroy steps."));
        for (int i = 0; i < simulation.topology().size(); i++) {
            int deposed = run.state().deposed(i);
            if (deposed > 0) {
                events.add(addressOf(i) + ": " + (deposed == 1 ? "the old object stays" : deposed + " old objects stay")
                        + ", deposed.");
            }
        }
        return events;
    }

    String whatHappens(Run.Step step) {
        Scene scene = step.scene();
        String subject = scene.command() == null ? "the step" : commandOf(scene.command());
        String event =
                switch (scene.outcome()) {
                    case FINE -> "the step succeeds";
                    case ABSORBED -> subject + " fails, and a retry gets past it";
                    case HANDLED -> subject + " fails, and the script goes another way";
                    case MASKED -> subject + " fails, but the script exits 0";
                    case FAILED ->
                        subject + (scene.command() == null && !step.isIgnored() ? " fails at its start" : " fails");
                    case EXHAUSTED -> subject + " fails on every attempt, and the script gives up";
                    case HANGS -> subject + " is retried without end, until someone kills the run";
                    case CONFLICT ->
                        "the steps start over, and " + subject + " "
                                + Objects.requireNonNull(scene.conflict()).explain();
                };
        return step.isIgnored() ? event + ", and on_failure = continue drops the error" : event;
    }

    /** The first thing that goes wrong in a run, for a reader who has just been told of {@code known}. */
    Optional<String> firstEventOf(Run run, Run.Step known) {
        String name = stepName(known.instance(), known.provisioner()) + ": ";
        return eventsOf(run).stream()
                .findFirst()
                .map(event -> event.startsWith(name) ? event.substring(name.length()) : event);
    }

    String meaningOf(Trial trial) {
        Run.Step faulty = trial.faulty();
        Fault fault = trial.scenario().fault();
        if (faulty == null || fault == null) {
            return "the run never gets to the fault";
        }
        String next = trial.scenario().then().label();
        return switch (trial.verdict()) {
            case SILENT -> "the run reports success, and the work is not done";
            case STUCK -> "every later " + next + " fails too" + (fault.lasts() ? ", while the fault lasts" : "");
            case LEAKS -> "a cleanup is skipped, and what it should remove stays";
            default ->
                faulty.scene().outcome().fails() && !faulty.isIgnored()
                        ? "the next " + next + " succeeds"
                        : "the run succeeds, and nothing that matters is lost";
        };
    }

    String stepName(int instance, Provisioner provisioner) {
        return addressOf(instance) + ":" + provisioner.index();
    }

    String addressOf(int instance) {
        return simulation.topology().instance(instance).address();
    }

    String placeOf(Span span) {
        return Places.relative(workingFolder, span) + ":" + span.line();
    }

    private String commandOf(Invocation command) {
        return "`" + command.label() + "` (" + placeOf(command.span()) + ")";
    }

    String engine() {
        return simulation.topology().deployment().engine() == Engine.OPENTOFU ? "tofu" : "terraform";
    }

    /** For a shell, since these commands are there to be pasted. */
    static String quoted(String address) {
        return address.matches("[\\w.-]+") ? address : "'" + address.replace("'", "'\\''") + "'";
    }
}
