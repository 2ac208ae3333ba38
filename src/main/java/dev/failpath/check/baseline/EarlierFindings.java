package dev.failpath.check.baseline;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.FileTree;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The findings of the revision that {@code --new-only} compares with. They hide today's as a baseline does, with two
 * differences: a finding may have moved to another file, and one whose level has risen is new.
 */
public final class EarlierFindings {
    public static final EarlierFindings NONE = new EarlierFindings(Map.of(), identity -> identity);

    /** For each level, the findings at that level or above it. */
    private final Map<Severity, Baseline> atLeast;

    private final UnaryOperator<FindingIdentity> underAnyName;

    private EarlierFindings(Map<Severity, Baseline> atLeast, UnaryOperator<FindingIdentity> underAnyName) {
        this.atLeast = atLeast;
        this.underAnyName = underAnyName;
    }

    /** {@code earlier} and {@code today} are the project's files at the revision and now. */
    public static EarlierFindings of(
            List<Finding> findings, Function<Finding, FindingIdentity> identity, FileTree earlier, FileTree today) {
        Map<Severity, Baseline> atLeast = new HashMap<>();
        for (Severity level : Severity.values()) {
            atLeast.put(level, Baseline.of(reaching(level, findings), identity));
        }
        Predicate<String> isOnOneSide = name -> holds(earlier, today.root().resolve(name))
                != holds(today, today.root().resolve(name));
        RenamedScripts scripts = new RenamedScripts(
                findings.stream()
                        .map(identity)
                        .filter(each -> each.address().isEmpty())
                        .map(FindingIdentity::file)
                        .distinct()
                        .filter(isOnOneSide),
                earlier,
                today);
        // A resource in a file that is gone may be in any new one. Unlike git's search for renames, this sees untracked
        // files.
        return new EarlierFindings(
                atLeast,
                each -> isOnOneSide.test(each.file())
                        ? each.inFile(each.address().isEmpty() ? scripts.originOf(each.file()) : "")
                        : each);
    }

    /** A link that leads nowhere is not located, but is listed, and has a finding of its own. */
    private static boolean holds(FileTree tree, Path file) {
        try {
            return tree.locate(file).isPresent()
                    || tree.list(file.resolveSibling("")).contains(file);
        } catch (UnreadableException noFolder) {
            return false;
        }
    }

    /** Returns the findings that the revision has too. */
    public Set<Finding> among(List<Finding> findings, Function<Finding, FindingIdentity> identity) {
        Set<Finding> old = Collections.newSetFromMap(new IdentityHashMap<>());
        atLeast.forEach((level, baseline) -> {
            Baseline.Filtered exact = baseline.filter(reaching(level, findings), identity);
            Baseline.Filtered moved =
                    loosely(exact.unmatched(), exact.fresh(), identity, EarlierFindings::inAnyFileOfModule);
            Baseline.Filtered left = loosely(moved.unmatched(), moved.fresh(), identity, underAnyName);
            findings.stream().filter(finding -> finding.severity() == level).forEach(old::add);
            left.fresh().stream().filter(finding -> finding.severity() == level).forEach(old::remove);
        });
        return old;
    }

    /** Matches what is left by a looser identity. The unmatched entries come back as they were. */
    private static Baseline.Filtered loosely(
            List<FindingIdentity> entries,
            List<Finding> findings,
            Function<Finding, FindingIdentity> identity,
            Function<FindingIdentity, FindingIdentity> loosened) {
        Baseline.Filtered left =
                new Baseline(entries.stream().map(loosened).toList()).filter(findings, identity.andThen(loosened));
        Map<FindingIdentity, Deque<FindingIdentity>> originals = entries.stream()
                .sorted()
                .collect(Collectors.groupingBy(loosened, Collectors.toCollection(ArrayDeque::new)));
        return new Baseline.Filtered(
                left.fresh(),
                left.unmatched().stream()
                        .map(entry ->
                                Objects.requireNonNull(originals.get(entry)).remove())
                        .toList());
    }

    private static List<Finding> reaching(Severity level, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity().isAtLeast(level))
                .toList();
    }

    /** A resource is the same in any file of its folder. */
    private static FindingIdentity inAnyFileOfModule(FindingIdentity identity) {
        return identity.address().isEmpty()
                ? identity
                : identity.inFile(identity.file().replaceFirst("[^/]*$", ""));
    }
}
