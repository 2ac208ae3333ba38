package dev.failpath.check;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies fixes, module by module, until none is left that holds up. Nothing is saved. */
final class Fixer {
    private static final int MOST_ROUNDS = 10;

    private final Linter linter;
    private final FixTrials trials;
    private final UnaryOperator<List<Finding>> wanted;
    private final Map<Path, Rewrite> rewrites = new TreeMap<>();
    private final List<Fix> applied = new ArrayList<>();

    /** {@code wanted} picks the findings whose fixes may be applied. */
    Fixer(Linter linter, FixTrials trials, UnaryOperator<List<Finding>> wanted) {
        this.linter = linter;
        this.trials = trials;
        this.wanted = wanted;
    }

    Repairs run(Progress progress) {
        Set<Path> waiting =
                linter.visits().stream().map(Linter.Visit::folder).collect(Collectors.toCollection(TreeSet::new));
        for (int round = 0; round < MOST_ROUNDS && !waiting.isEmpty(); round++) {
            Set<Path> changed = new TreeSet<>();
            progress.begin("fixing", waiting.size());
            for (Path folder : waiting) {
                fix(
                        linter.visits().stream()
                                .filter(visit -> visit.folder().equals(folder))
                                .findFirst()
                                .orElseThrow(),
                        changed);
                progress.advance();
            }
            waiting = changed;
        }
        return new Repairs(List.copyOf(rewrites.values()), applied);
    }

    private void fix(Linter.Visit visit, Set<Path> changed) {
        Map<List<Edit>, List<Finding>> byEdits = new LinkedHashMap<>();
        // A loop that is put around a script goes last: `set -e` belongs inside it.
        wanted.apply(visit.findings()).stream()
                .sorted(Comparator.comparing(finding -> finding.rule().equals("invalid-provisioner")))
                .forEach(finding -> byEdits.computeIfAbsent(
                                Objects.requireNonNull(finding.fix()).edits(), unused -> new ArrayList<>())
                        .add(finding));
        List<Finding> accepted = new ArrayList<>();
        search(byEdits.values().stream().map(sharing -> sharing.get(0)).toList(), accepted)
                .ifPresent(outcome -> {
                    trials.keep(outcome);
                    outcome.visits().forEach(revisited -> changed.add(revisited.folder()));
                    outcome.before()
                            .forEach((path, file) -> rewrites.merge(
                                    path,
                                    new Rewrite(
                                            file,
                                            Objects.requireNonNull(
                                                    outcome.after().get(path))),
                                    (first, last) -> new Rewrite(first.before(), last.after())));
                    accepted.forEach(finding -> applied.add(Objects.requireNonNull(finding.fix())));
                });
    }

    /** Tries all at once, and halves what fails. Returns what all the accepted ones come to, if this call added any. */
    private Optional<FixTrials.Outcome> search(List<Finding> candidates, List<Finding> accepted) {
        List<Finding> together = FixTrials.withoutClashes(
                Stream.concat(accepted.stream(), candidates.stream()).toList());
        if (together.size() == accepted.size()) {
            return Optional.empty();
        }
        Optional<FixTrials.Outcome> outcome = trials.attempt(together, wanted);
        if (outcome.isPresent()) {
            accepted.addAll(together.subList(accepted.size(), together.size()));
        } else if (candidates.size() > 1) {
            Optional<FixTrials.Outcome> first = search(candidates.subList(0, candidates.size() / 2), accepted);
            return search(candidates.subList(candidates.size() / 2, candidates.size()), accepted)
                    .or(() -> first);
        }
        return outcome;
    }
}
