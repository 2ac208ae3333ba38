package dev.failpath.check.fix;

import dev.failpath.check.lint.LintedModules;
import dev.failpath.check.lint.ModuleLintResult;
import dev.failpath.check.lint.ModuleLinter;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Edit;
import dev.failpath.source.EditSet;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One trial of some fixes: they are applied to unsaved copies of the files, and the modules that use those are linted
 * again.
 *
 * @param fixed the findings that are gone; empty if a file no longer parses
 * @param suspects the candidates that may have added a finding, or broken a file
 */
record FixTrial(Optional<Set<Finding>> fixed, Set<FixCandidate> suspects) {
    private record FindingOffset(String rule, Path file, int offset) {
        static FindingOffset of(Finding finding, int offset) {
            return new FindingOffset(
                    finding.rule(),
                    finding.span().file().path(),
                    Rules.named(finding.rule()).isAboutWholeFile() ? 0 : offset);
        }
    }

    /** Identifies a host before and after a fix, which moves its lines. */
    private record HostKey(Path file, String address, int index) {
        static Stream<HostKey> of(Finding finding) {
            return finding.hosts().stream()
                    .map(host -> new HostKey(host.header().file().path(), host.address(), host.index()));
        }
    }

    /** Tries some candidates on top of the accepted ones. {@code shown} gives the findings that the user would see. */
    static FixTrial of(
            List<FixCandidate> accepted,
            List<FixCandidate> tried,
            LintedModules modules,
            Function<List<ModuleLintResult>, List<Finding>> shown) {
        List<ModuleLintResult> users =
                modules.usersOf(tried.stream().flatMap(FixCandidate::files).collect(Collectors.toSet()));
        Set<Path> read =
                users.stream().flatMap(result -> result.files().stream()).collect(Collectors.toSet());
        EditSet edits = new EditSet();
        Stream.concat(accepted.stream().filter(candidate -> candidate.files().anyMatch(read::contains)), tried.stream())
                .forEach(candidate -> edits.addAll(candidate.edits()));
        List<SourceFile> edited = edits.files().stream().map(edits::applyTo).toList();
        ModuleLinter linter = modules.linter().withUnsaved(edited);
        Span broken = edited.stream()
                .flatMap(file -> HostFiles.firstSyntaxError(file, linter.project()).stream())
                .findFirst()
                .orElse(null);
        return broken != null
                ? new FixTrial(Optional.empty(), orAll(withEdit(edits.lastBefore(broken), tried), tried))
                : compare(tried, edits, shown.apply(users), shown.apply(linter.revisit(users)));
    }

    private static List<FixCandidate> withEdit(Optional<Edit> edit, List<FixCandidate> candidates) {
        return candidates.stream()
                .filter(candidate -> edit.filter(candidate.edits()::contains).isPresent())
                .toList();
    }

    private static FixTrial compare(
            List<FixCandidate> tried, EditSet edits, List<Finding> before, List<Finding> after) {
        Set<FindingOffset> expected = before.stream()
                .map(finding -> FindingOffset.of(finding, edits.offsetOf(finding.span())))
                .collect(Collectors.toSet());
        Set<FindingOffset> found = after.stream()
                .map(finding -> FindingOffset.of(finding, finding.span().start()))
                .collect(Collectors.toSet());
        List<Finding> added = after.stream()
                .filter(finding -> !expected.contains(
                        FindingOffset.of(finding, finding.span().start())))
                .toList();
        Set<HostKey> harmed = added.stream().flatMap(HostKey::of).collect(Collectors.toSet());
        Set<Finding> fixed = Collections.newSetFromMap(new IdentityHashMap<>());
        tried.stream()
                .flatMap(candidate -> candidate.findings().stream())
                .filter(finding -> !found.contains(FindingOffset.of(finding, edits.offsetOf(finding.span()))))
                .forEach(fixed::add);
        List<FixCandidate> suspects = tried.stream()
                .filter(candidate ->
                        candidate.findings().stream().flatMap(HostKey::of).anyMatch(harmed::contains))
                .toList();
        return new FixTrial(Optional.of(fixed), added.isEmpty() ? Set.of() : orAll(suspects, tried));
    }

    /** Returns the suspects or, if the new finding is in no edited host, all the candidates. */
    private static Set<FixCandidate> orAll(List<FixCandidate> suspects, List<FixCandidate> tried) {
        return Set.copyOf(suspects.isEmpty() ? tried : suspects);
    }
}
