package dev.failpath.check.fix;

import dev.failpath.check.lint.LintedModules;
import dev.failpath.check.lint.ModuleLintResult;
import dev.failpath.host.HostKind;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Applies fixes in rounds until none is left. That ends, because each round leaves fewer findings. Nothing is saved. */
public final class Fixer {
    private final Map<Path, Rewrite> rewrites = new TreeMap<>();
    private final Map<Path, Boolean> hardLinked = new TreeMap<>();

    private Fixer() {}

    /**
     * Returns the files as they are after the last round.
     *
     * @param fixable gives the findings whose fixes may be applied
     * @param shown gives the findings that the user would see; a fix may not add to them
     */
    public static PendingFixes fix(
            LintedModules modules,
            Function<LintedModules, List<Finding>> fixable,
            Function<List<ModuleLintResult>, List<Finding>> shown) {
        Fixer fixer = new Fixer();
        List<Fix> applied = new ArrayList<>();
        LintedModules current = modules;
        List<Fix> fixes;
        Set<Edit> inBootScripts = new HashSet<>();
        do {
            List<Finding> findings = fixable.apply(current).stream()
                    .filter(fixer::editsNoHardLink)
                    .toList();
            findings.stream()
                    .filter(finding -> finding.hosts().stream().anyMatch(host -> host.hostKind() == HostKind.BOOT))
                    .flatMap(finding -> Stream.iterate(finding.fix(), Objects::nonNull, Fix::fallback))
                    .forEach(fix -> inBootScripts.addAll(fix.edits()));
            fixes = FixSearch.run(findings, current, shown).fixes();
            applied.addAll(fixes);
            current = current.withUnsaved(fixer.apply(fixes));
        } while (!fixes.isEmpty());
        fixer.hardLinked.values().removeIf(isLinked -> !isLinked);
        return new PendingFixes(
                List.copyOf(fixer.rewrites.values()),
                applied,
                applied.stream().anyMatch(fix -> fix.edits().stream().anyMatch(inBootScripts::contains)),
                List.copyOf(fixer.hardLinked.keySet()),
                modules.linter().project().secrets());
    }

    /** A file is replaced atomically, which would leave its other hard links with the old text. */
    private boolean editsNoHardLink(Finding finding) {
        return Objects.requireNonNull(finding.fix()).edits().stream()
                .noneMatch(edit -> hardLinked.computeIfAbsent(edit.span().file().path(), AtomicFiles::hasHardLinks));
    }

    /** Returns the files that the fixes change, with their new text. */
    private List<SourceFile> apply(List<Fix> fixes) {
        List<SourceFile> changed = new ArrayList<>();
        for (Rewrite change : Rewrite.allOf(
                fixes.stream().flatMap(fix -> fix.edits().stream()).toList())) {
            rewrites.merge(change.before().path(), change, (first, last) -> new Rewrite(first.before(), last.after()));
            changed.add(change.after());
        }
        return changed;
    }
}
