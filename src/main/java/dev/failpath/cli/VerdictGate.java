package dev.failpath.cli;

import dev.failpath.consequence.Consequence;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.simulation.PipelineView;
import dev.failpath.report.simulation.SimulationView;
import dev.failpath.simulate.harness.PipelineVerdict;
import dev.failpath.simulate.terraform.Verdict;
import dev.failpath.source.Spelling;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The verdicts of {@code --fail-on}, which make {@code simulate} exit with status 1. */
record VerdictGate(Set<String> verdicts) {
    /** Reads the option. One list may serve modules and pipelines, so it takes the verdicts of both. */
    static VerdictGate of(Arguments arguments) {
        Set<String> verdicts = new LinkedHashSet<>();
        for (String list : arguments.values("--fail-on")) {
            for (String word : list.split(",", -1)) {
                verdicts.add(checked(word.strip()));
            }
        }
        return new VerdictGate(verdicts);
    }

    private static String checked(String word) {
        List<String> known = Stream.concat(ofModules().stream(), ofPipelines().stream())
                .distinct()
                .toList();
        UsageException.unless(
                !word.isEmpty(), "--fail-on takes verdicts with commas between them, such as silent,stuck");
        UsageException.unless(
                known.contains(word),
                "--fail-on: no such verdict: " + word + "; did you mean "
                        + Spelling.mostAlike(word.toLowerCase(Locale.ROOT), known) + "?");
        return word;
    }

    /** A module that the engine rejects is not simulated, so that consequence is no verdict. */
    private static List<String> ofModules() {
        return Stream.concat(
                        Stream.of(Consequence.values())
                                .filter(each -> each != Consequence.REJECTED)
                                .map(Verdict::new),
                        Stream.of(new Verdict(null)))
                .map(Verdict::label)
                .toList();
    }

    private static List<String> ofPipelines() {
        return Stream.of(PipelineVerdict.values()).map(PipelineVerdict::label).toList();
    }

    /** Returns the exit status. The report often goes to a file, so the reason for a 1 is printed as well. */
    int statusOf(SimulationView view, Console console) {
        if (verdicts.isEmpty()) {
            return Command.PASSED;
        }
        List<String> possible = view instanceof PipelineView ? ofPipelines() : ofModules();
        if (Collections.disjoint(verdicts, possible)) {
            console.printError("--fail-on can never match here, since the verdicts are " + String.join(", ", possible));
        }
        Map<String, Integer> found = new LinkedHashMap<>(view.verdictCounts());
        found.keySet().retainAll(verdicts);
        if (found.isEmpty()) {
            return Command.PASSED;
        }
        console.printError("--fail-on: found " + SimulationView.phrase(found));
        return Command.FOUND_FAULTS;
    }
}
