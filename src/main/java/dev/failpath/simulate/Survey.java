package dev.failpath.simulate;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Failure;
import dev.failpath.flow.Injection;
import dev.failpath.flow.Scene;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Tries every single failure: each step as a whole, and within a script the first that is silent and the first that sticks. */
public record Survey(Simulator simulator, Function<Fault, Scenario> scenarioOf) {
    /** Each try of a command runs the whole script twice. */
    private static final int MOST_COMMANDS_TRIED = 60;

    /** Worst first, and then by how much each holds up. */
    public List<Trial> trials() {
        List<Trial> trials = new ArrayList<>();
        for (int i = 0; i < simulator.topology().size(); i++) {
            for (Provisioner provisioner : simulator.topology().instance(i).provisioners()) {
                Trial whole = judge(new Fault(i, provisioner, null, 1, false));
                trials.add(whole);
                if (whole.verdict() != Verdict.UNREACHED && !provisioner.continuesOnFailure()) {
                    addCommands(i, provisioner, whole.verdict(), trials);
                }
            }
        }
        trials.sort(Comparator.comparing(Trial::verdict).thenComparing(Trial::blocks, Comparator.reverseOrder()));
        return trials;
    }

    private void addCommands(int instance, Provisioner provisioner, Verdict ofWhole, List<Trial> trials) {
        List<Failure> failures = simulator.scripts().traceOf(instance, provisioner).failures().stream()
                .filter(failure -> !failure.command().behaviour().has(Behaviour.Trait.ROUTINE))
                .toList();
        Function<Failure, Trial> attempt = failure -> judge(
                new Fault(instance, provisioner, failure.command(), failure.retried() ? Injection.ALWAYS : 1, false));
        failures.stream()
                .filter(failure -> failure.masked().isPresent()
                        || (failure.silenced().isPresent()
                                && failure.command().behaviour().matters()))
                .limit(MOST_COMMANDS_TRIED)
                .map(attempt)
                .filter(trial ->
                        trial.faulty() != null && trial.faulty().scene().outcome() == Scene.Outcome.MASKED)
                .findFirst()
                .ifPresent(trials::add);
        if (ofWhole != Verdict.STUCK
                && simulator.scripts().of(instance, provisioner.atDestroy()).canConflict()) {
            failures.stream()
                    .filter(Failure::alwaysFails)
                    .limit(MOST_COMMANDS_TRIED)
                    .map(attempt)
                    .filter(trial -> trial.verdict() == Verdict.STUCK)
                    .findFirst()
                    .ifPresent(trials::add);
        }
    }

    private Trial judge(Fault fault) {
        return simulator.judge(scenarioOf.apply(fault));
    }
}
