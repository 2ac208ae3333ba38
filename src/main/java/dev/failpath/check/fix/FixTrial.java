package dev.failpath.check.fix;

import dev.failpath.check.lint.Linter;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Edit;
import dev.failpath.source.EditSet;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One try of some fixes: they are applied to the project's unsaved files, and the modules that use those are linted again.
 *
 * @param mended the findings that are gone; empty if a file no longer parses
 * @param suspects the candidates that may have brought a new finding, or broken a file
 */
record FixTrial(Optional<Set<Finding>> mended, Set<FixCandidate> suspects) {
    private record Place(String rule, Path file, int offset) {
        static Place of(Finding finding, int offset) {
            return new Place(
                    finding.rule(),
                    finding.span().file().path(),
                    Rules.named(finding.rule()).isAboutWholeFile() ? 0 : offset);
        }
    }

    /** A provisioner, by what no fix changes. */
    private record Address(Path file, String resource, int index) {
        static Stream<Address> of(Finding finding) {
            return finding.hosts().stream()
                    .map(provisioner -> new Address(
                            provisioner.header().file().path(), provisioner.address(), provisioner.index()));
        }
    }

    /** The project is left as it was. {@code shown} picks the findings that count. */
    static FixTrial of(
            List<FixCandidate> accepted,
            List<FixCandidate> tried,
            Project project,
            Linter linter,
            Function<List<Linter.Visit>, List<Finding>> shown) {
        List<Linter.Visit> users =
                linter.usersOf(tried.stream().flatMap(FixCandidate::files).collect(Collectors.toSet()));
        Set<Path> read = users.stream().flatMap(visit -> visit.files().stream()).collect(Collectors.toSet());
        EditSet edits = new EditSet();
        Stream.concat(accepted.stream().filter(candidate -> candidate.files().anyMatch(read::contains)), tried.stream())
                .forEach(candidate -> edits.addAll(candidate.edits()));
        List<Rewrite> rewrites = edits.rewrites();
        try {
            rewrites.forEach(rewrite -> project.edit(rewrite.after()));
            Span broken = firstSyntaxError(rewrites, project);
            return broken != null
                    ? new FixTrial(Optional.empty(), orAll(withEdit(edits.lastBefore(broken), tried), tried))
                    : compare(tried, edits, shown.apply(users), shown.apply(linter.revisit(users)));
        } finally {
            rewrites.forEach(rewrite -> project.edit(rewrite.before()));
        }
    }

    private static @Nullable Span firstSyntaxError(List<Rewrite> rewrites, Project project) {
        return rewrites.stream()
                .map(Rewrite::after)
                .filter(file -> Engine.isConfiguration(file.path()))
                .flatMap(file -> project.module(file.path().resolveSibling("")).problems().stream()
                        .map(FileProblem::span)
                        .filter(span -> span.file().equals(file)))
                .findFirst()
                .orElse(null);
    }

    private static List<FixCandidate> withEdit(Optional<Edit> edit, List<FixCandidate> candidates) {
        return candidates.stream()
                .filter(candidate -> edit.filter(candidate.edits()::contains).isPresent())
                .toList();
    }

    private static FixTrial compare(
            List<FixCandidate> tried, EditSet edits, List<Finding> before, List<Finding> after) {
        Set<Place> expected = before.stream()
                .map(finding -> Place.of(finding, edits.offsetOf(finding.span())))
                .collect(Collectors.toSet());
        Set<Place> found = after.stream()
                .map(finding -> Place.of(finding, finding.span().start()))
                .collect(Collectors.toSet());
        List<Finding> fresh = after.stream()
                .filter(finding ->
                        !expected.contains(Place.of(finding, finding.span().start())))
                .toList();
        Set<Address> harmed = fresh.stream().flatMap(Address::of).collect(Collectors.toSet());
        Set<Finding> mended = Collections.newSetFromMap(new IdentityHashMap<>());
        tried.stream()
                .flatMap(candidate -> candidate.findings().stream())
                .filter(finding -> !found.contains(Place.of(finding, edits.offsetOf(finding.span()))))
                .forEach(mended::add);
        List<FixCandidate> suspects = tried.stream()
                .filter(candidate ->
                        candidate.findings().stream().flatMap(Address::of).anyMatch(harmed::contains))
                .toList();
        return new FixTrial(Optional.of(mended), fresh.isEmpty() ? Set.of() : orAll(suspects, tried));
    }

    /** If the harm shows in no provisioner that was edited, any of the edits may have done it. */
    private static Set<FixCandidate> orAll(List<FixCandidate> suspects, List<FixCandidate> tried) {
        return Set.copyOf(suspects.isEmpty() ? tried : suspects);
    }
}
