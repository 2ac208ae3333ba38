package dev.failpath.check.ignore;

import dev.failpath.check.lint.FindingKey;
import dev.failpath.check.lint.ModuleLintResult;
import dev.failpath.host.HostDeclaration;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.source.Note;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Drops the findings that ignore comments cover, and records which comments were used. */
public final class IgnoreFilter {
    private final Map<SourceFile, List<IgnoreComment>> byFile = new HashMap<>();
    private final Map<RuleInFile, List<IgnoreComment>> byRule = new HashMap<>();
    private final Set<Use> used = new HashSet<>();

    private final Map<SourceFile, Set<Text>> scripts = new HashMap<>();

    private record RuleInFile(SourceFile file, String rule) {}

    private record Use(Span comment, String rule) {}

    private IgnoreFilter() {}

    /** Builds a filter that knows these modules' scripts, which it needs to tell a comment from quoted text. */
    public static IgnoreFilter of(Collection<ModuleLintResult> results) {
        IgnoreFilter filter = new IgnoreFilter();
        results.stream()
                .flatMap(result -> result.commentedScripts().stream())
                .forEach(script -> IgnoreComment.marksIn(script)
                        .forEach(mark -> filter.scripts
                                .computeIfAbsent(mark.file(), unused -> new HashSet<>())
                                .add(script)));
        return filter;
    }

    /** Returns the findings that no comment covers. */
    public List<Finding> apply(List<Finding> findings) {
        Set<FindingKey> ignored =
                findings.stream().filter(this::isIgnored).map(FindingKey::of).collect(Collectors.toSet());
        return ignored.isEmpty()
                ? findings
                : findings.stream()
                        .filter(finding -> !ignored.contains(FindingKey.of(finding)))
                        .toList();
    }

    private boolean isIgnored(Finding finding) {
        boolean byOwnRule = isIgnored(finding, finding.rule());
        return Rules.named(finding.rule())
                        .takesPlaceOf()
                        .filter(other -> isIgnored(finding, other))
                        .isPresent()
                || byOwnRule;
    }

    /**
     * Returns the places at which a comment covers the finding. Besides its own, those are the host, its script argument and the
     * call of a script, for the scripts that they run. In an installed module, its authors' comments count too.
     */
    static Set<Span> placesOf(Finding finding) {
        Set<Span> places = new TreeSet<>(Set.of(finding.span()));
        Finding written = finding.asWritten();
        places.add(written.span());
        for (HostDeclaration host : written.hosts()) {
            if (!host.span().contains(written.span())) {
                places.add(host.header());
                places.addAll(host.scriptArgumentNames());
                written.path().stream()
                        .map(Note::span)
                        .takeWhile(noted -> !noted.equals(written.span()))
                        .filter(host.span()::contains)
                        .forEach(places::add);
            }
        }
        return places;
    }

    private boolean isIgnored(Finding finding, String rule) {
        List<IgnoreComment> covering = placesOf(finding).stream()
                .flatMap(place -> byRule
                        .computeIfAbsent(
                                new RuleInFile(place.file(), rule),
                                unused -> in(place.file()).stream()
                                        .filter(comment -> comment.rules().contains(rule))
                                        .toList())
                        .stream()
                        .filter(comment -> comment.covers(place)))
                .toList();
        covering.forEach(comment -> used.add(new Use(comment.span(), rule)));
        return !covering.isEmpty();
    }

    /**
     * Reports the file's comments that ignored nothing. A comment counts as unused only for a rule that has run on the
     * file.
     */
    public void reportUnused(
            SourceFile file, BiPredicate<Rule, IgnoreComment> hasRun, List<MetaRule> rules, Consumer<Finding> report) {
        for (IgnoreComment comment : in(file)) {
            List<String> unusedIds = comment.rules().stream()
                    .filter(id -> Rules.byId(id)
                            .map(rule -> !used.contains(new Use(comment.span(), id)) && hasRun.test(rule, comment))
                            .orElse(true))
                    .toList();
            if (!unusedIds.isEmpty() || comment.rules().isEmpty()) {
                rules.forEach(rule -> rule.visitUnusedComment(comment, unusedIds, Rules.ids(), report));
            }
        }
    }

    private List<IgnoreComment> in(SourceFile file) {
        return byFile.computeIfAbsent(
                file, unused -> IgnoreComment.in(file, scripts.getOrDefault(file, Set.of()), HostFiles::outlineOf));
    }
}
