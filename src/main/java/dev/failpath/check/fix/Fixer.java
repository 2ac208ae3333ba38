package dev.failpath.check.fix;

import dev.failpath.check.lint.Linter;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.EditSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Applies fixes until none is left that holds up. That ends, since each round leaves fewer findings. Nothing is saved. */
public final class Fixer {
    private final Project project;
    private final Linter linter;
    private final Map<Path, Rewrite> rewrites = new TreeMap<>();
    private final Map<Path, Boolean> hardLinked = new TreeMap<>();

    public Fixer(Project project, Linter linter) {
        this.project = project;
        this.linter = linter;
    }

    /**
     * @param wanted gives the findings whose fixes may be applied, as the files are now
     * @param shown picks the findings that no fix may bring
     */
    public PendingFixes run(Supplier<List<Finding>> wanted, Function<List<Linter.Visit>, List<Finding>> shown) {
        List<Fix> applied = new ArrayList<>();
        List<Fix> fixes;
        do {
            fixes = FixSearch.run(
                            wanted.get().stream().filter(this::partsNoLinks).toList(), project, linter, shown)
                    .fixes();
            applied.addAll(fixes);
            apply(fixes);
        } while (!fixes.isEmpty());
        hardLinked.values().removeIf(isLinked -> !isLinked);
        return new PendingFixes(
                List.copyOf(rewrites.values()), applied, List.copyOf(hardLinked.keySet()), project.secrets());
    }

    /** Replacing a file in one step would leave its other names with the old text. */
    private boolean partsNoLinks(Finding finding) {
        return Objects.requireNonNull(finding.fix()).edits().stream()
                .noneMatch(edit -> hardLinked.computeIfAbsent(edit.span().file().path(), AtomicFiles::hasOtherNames));
    }

    private void apply(List<Fix> fixes) {
        EditSet edits = new EditSet();
        fixes.forEach(fix -> edits.addAll(fix.edits()));
        List<Rewrite> changes = edits.rewrites().stream().map(Rewrite::aligned).toList();
        for (Rewrite change : changes) {
            project.edit(change.after());
            rewrites.merge(change.before().path(), change, (first, last) -> new Rewrite(first.before(), last.after()));
        }
        linter.revisit(linter.usersOf(
                        changes.stream().map(change -> change.before().path()).collect(Collectors.toSet())))
                .forEach(linter::keep);
    }
}
