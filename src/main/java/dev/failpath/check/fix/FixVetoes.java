package dev.failpath.check.fix;

import dev.failpath.check.lint.FindingKey;
import dev.failpath.check.lint.LintedModules;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Withholds the fixes that a rule cannot judge alone: those in a file that may not be edited, and those that are right
 * for one host but not for every host that runs the same text.
 */
public final class FixVetoes {
    private static final Path INSTALLED_MODULES = Path.of(".terraform");

    private final Project project;
    private final Set<Span> observed = new HashSet<>();
    private final Set<Edit> refused = new HashSet<>();
    private final Map<SourceFile, Boolean> editable = new HashMap<>();
    private final IdentityHashMap<List<Edit>, Boolean> allowed = new IdentityHashMap<>();

    private record Place(String rule, Span span) {}

    private FixVetoes(Project project) {
        this.project = project;
    }

    /**
     * Returns the wanted findings, without the fixes that another use of their text rules out.
     *
     * @param all also holds the findings that are ignored or in the baseline, whose text no fix may touch
     */
    public static List<Finding> withhold(List<Finding> wanted, List<Finding> all, LintedModules modules) {
        FixVetoes vetoes = new FixVetoes(modules.linter().project());
        modules.results().forEach(visit -> vetoes.observed.addAll(visit.observedCommands()));
        Set<FindingKey> kept = wanted.stream().map(FindingKey::of).collect(Collectors.toSet());
        vetoes.refuse(
                wanted,
                all.stream()
                        .filter(finding -> !kept.contains(FindingKey.of(finding)))
                        .toList());
        return vetoes.apply(wanted);
    }

    /** Refuses the fixes of accepted findings, and each fix that some finding at the same place does not offer. */
    private void refuse(List<Finding> wanted, List<Finding> accepted) {
        Set<List<Edit>> withheld = Collections.newSetFromMap(new IdentityHashMap<>());
        accepted.forEach(finding -> offersOf(finding).forEach(withheld::add));
        Map<Place, List<Finding>> byPlace = Stream.concat(wanted.stream(), accepted.stream())
                .collect(Collectors.groupingBy(finding -> new Place(finding.rule(), finding.span())));
        for (List<Finding> sharing : byPlace.values()) {
            Set<Edit> common = firstEditsOf(sharing.get(0));
            sharing.forEach(finding -> common.retainAll(firstEditsOf(finding)));
            sharing.stream()
                    .flatMap(FixVetoes::offersOf)
                    .filter(edits -> !common.contains(edits.get(0)))
                    .forEach(withheld::add);
        }
        withheld.forEach(edits -> refused.add(edits.get(0)));
    }

    /**
     * Returns the edits of the finding's fix and of each fallback. The first edit of each list is the one that removes
     * the finding.
     */
    private static Stream<List<Edit>> offersOf(Finding finding) {
        return Stream.iterate(finding.fix(), Objects::nonNull, Fix::fallback).map(Fix::edits);
    }

    private static Set<Edit> firstEditsOf(Finding finding) {
        return offersOf(finding).map(edits -> edits.get(0)).collect(Collectors.toSet());
    }

    private List<Finding> apply(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.fix() == null ? finding : finding.withFix(offer(finding.fix())))
                .toList();
    }

    private Optional<Fix> offer(@Nullable Fix fix) {
        if (fix == null) {
            return Optional.empty();
        }
        Optional<Fix> fallback = offer(fix.fallback());
        boolean isAllowed = !observed.contains(fix.command())
                && allowed.computeIfAbsent(
                        fix.edits(),
                        edits -> edits.stream()
                                .allMatch(edit -> !refused.contains(edit)
                                        && editable.computeIfAbsent(
                                                edit.span().file(), file -> isEditable(file, project))));
        return isAllowed ? Optional.of(fix.withFallback(fallback)) : fallback;
    }

    /** An installed file is never edited: it is a copy, which the next {@code init} may replace. */
    public static boolean isEditable(SourceFile file, Project project) {
        return file.isEditable()
                && file.path().startsWith(project.root())
                && project.installed().callOwning(file.path()).isEmpty()
                && IntStream.range(0, file.path().getNameCount())
                        .mapToObj(file.path()::getName)
                        .noneMatch(INSTALLED_MODULES::equals);
    }
}
