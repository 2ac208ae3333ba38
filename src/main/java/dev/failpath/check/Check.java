package dev.failpath.check;

import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.EarlierFindings;
import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.check.fix.PendingFixes;
import dev.failpath.check.fix.StandaloneEdits;
import dev.failpath.check.ignore.IgnorePlanner;
import dev.failpath.check.ignore.PendingIgnores;
import dev.failpath.check.lint.FindingMerger;
import dev.failpath.check.lint.LintResult;
import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.ModuleLintResult;
import dev.failpath.check.lint.Progress;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.project.Project;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Edit;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One project that has been linted, and what a run makes of it: a result, a baseline, fixes or ignore comments. */
public final class Check {
    private final Project project;
    private final LintResult lint;
    private final FindingFilter filter;
    private final RunCoverage coverage;
    private final Progress progress;
    /** The ids of the rules that {@code --select} leaves out. */
    private final Set<String> unreported;

    private final Supplier<IgnorePlanner> ignores;

    private Check(
            Project project,
            LintResult lint,
            FindingFilter filter,
            RunCoverage coverage,
            Progress progress,
            Set<String> unreported) {
        this.unreported = unreported;
        this.project = project;
        this.lint = lint;
        this.filter = filter;
        this.coverage = coverage;
        this.progress = progress;
        this.ignores = new Lazy<>(() -> new IgnorePlanner(
                project,
                filter.againstBaseline(filter.unignored(lint, coverage)).fresh()));
    }

    /** Lints the project. */
    public static Check run(Project project, CheckOptions options, Progress progress) {
        RuleLevels levels = new RuleLevels(project.configuration(), options.enabled(), options.disabled());
        Baseline baseline = options.baselineOf(project);
        LintResult lint = Linter.lint(project, levels.rules(), options.planOf(project), progress);
        return new Check(
                project,
                lint,
                FindingFilter.of(project.root(), levels, baseline, lint.pipelines()),
                RunCoverage.of(project.scope(), project.root(), levels, lint),
                progress,
                Set.of());
    }

    /** Returns the check that reports, fixes and accepts only the findings of these rules. */
    public Check narrowedTo(Set<Rule> rules) {
        Set<String> others = new HashSet<>(Rules.ids());
        rules.forEach(rule -> others.remove(rule.id()));
        return new Check(
                project,
                lint,
                filter.narrowedTo(finding -> !others.contains(finding.rule())),
                coverage,
                progress,
                others);
    }

    /** Returns the check without the findings that the project had at an earlier revision, which it lints for that. */
    public Check newSince(Project earlier) {
        if (filter.shown(filter.unignored(lint, coverage)).isEmpty()) {
            return this;
        }
        RuleLevels levels = filter.levels();
        LintResult then = Linter.lint(earlier, levels.rules(), null, progress);
        FindingFilter filterThen = FindingFilter.of(earlier.root(), levels, Baseline.EMPTY, then.pipelines());
        EarlierFindings old = EarlierFindings.of(
                filterThen.unignored(then, RunCoverage.of(earlier.scope(), earlier.root(), levels, then)),
                filterThen::identityOf,
                earlier.tree(),
                project.tree());
        return new Check(project, lint, filter.without(old), coverage, progress, unreported);
    }

    /** With {@code carriesEdits}, each fix is tried first, and comes as edits that another program can apply. */
    public CheckResult result(boolean carriesEdits) {
        List<Finding> unignored = filter.unignored(lint, coverage);
        Baseline.Filtered filtered = filter.againstBaseline(unignored);
        List<Finding> shown = filter.wantedAndNew(filtered.fresh(), unignored);
        CheckResult.Counts counts = counts(filtered, unignored);
        FixSelection fixes = new FixSelection(lint.modules(), filter);
        List<Finding> offered = fixes.offered(shown);
        List<Finding> findings = carriesEdits
                ? FindingMerger.byCause(fixes.verified(offered)).stream()
                        .map(this::withStandaloneEdits)
                        .toList()
                : FindingMerger.byCause(offered);
        Map<FindingIdentity, Integer> occurrences = new HashMap<>();
        List<CheckResult.Entry> entries = new ArrayList<>();
        for (Finding finding : findings) {
            FindingIdentity identity = filter.identityOf(finding);
            entries.add(new CheckResult.Entry(
                    finding.withoutSecrets(project.secrets()),
                    project.root(),
                    identity.fingerprint(occurrences.merge(identity, 1, Integer::sum)),
                    project.secrets()));
        }
        return new CheckResult(
                entries,
                filter.levels().rules().stream()
                        .filter(rule -> !unreported.contains(rule.id()))
                        .toList(),
                counts,
                lint.crashes());
    }

    /** The modules that use the named scripts, so that the next check after an edit need not search for them. */
    public ScriptUsers scriptUsers() {
        return project.scope().scriptUsersAmong(lint.modules().folders());
    }

    /** Tries the fix of one finding of {@link #result}, as {@code --fix} would, and returns it as edits for another program. */
    public Optional<Fix> verifiedFix(Finding shown) {
        if (shown.fix() == null) {
            return Optional.empty();
        }
        Set<Span> places = new HashSet<>(Set.of(shown.span()));
        shown.related().forEach(note -> places.add(note.span()));
        List<Finding> merged = FindingMerger.byCause(new FixSelection(lint.modules(), filter)
                .verifiedAmong(finding -> finding.rule().equals(shown.rule()) && places.contains(finding.span())));
        return merged.stream()
                .flatMap(finding ->
                        Stream.ofNullable(withStandaloneEdits(finding).fix()))
                .findFirst();
    }

    /** Returns an entry for every finding, notes included, and keeps the old entries that this run cannot judge. */
    public Baseline nextBaseline() {
        List<Finding> all = filter.unignored(lint, coverage);
        List<Finding> wanted = all.stream().filter(filter.isWanted()).toList();
        List<FindingIdentity> entries =
                new ArrayList<>(filter.againstBaseline(wanted).unmatched());
        staleIn(filter.againstBaseline(all)).forEach(entries::remove);
        entries.addAll(Baseline.of(wanted, filter::identityOf).entries());
        return new Baseline(entries);
    }

    /** Works out what {@code --fix} would write. Nothing is saved. */
    public PendingFixes planFixes(boolean alsoUnsafe) {
        progress.begin("fixing", 0);
        return new FixSelection(lint.modules(), filter).apply(alsoUnsafe);
    }

    /** As {@link #planFixes}, with only the fixes that edit no other file. */
    public PendingFixes planFixesIn(Path file, boolean alsoUnsafe) {
        FindingFilter inFile =
                filter.narrowedTo(finding -> Stream.iterate(finding.fix(), Objects::nonNull, Fix::fallback)
                        .flatMap(fix -> fix.edits().stream())
                        .allMatch(edit -> edit.span().file().path().equals(file)));
        return new FixSelection(lint.modules(), inFile).apply(alsoUnsafe);
    }

    /** Works out what {@code --add-ignores} would write. Nothing is saved. */
    public PendingIgnores planIgnores(String reason) {
        return ignores.get().planAll(filter.shown(filter.unignored(lint, coverage)), reason);
    }

    /**
     * Returns the edits that add or extend ignore comments, so that this finding of {@link #result} goes away and no other
     * does. There are none if no such comment is harmless.
     */
    public List<Edit> editsToIgnore(Finding finding, String reason) {
        return editsOf(ignores.get().placeAlone(finding), finding, reason);
    }

    /** The same, where the comment may hide the rule's other findings in its block, as one for a script file must. */
    public List<Edit> editsToIgnoreWithOthers(Finding finding, String reason) {
        return editsOf(ignores.get().placeWithOthers(finding), finding, reason);
    }

    private static List<Edit> editsOf(IgnorePlanner.Placement placement, Finding finding, String reason) {
        return StandaloneEdits.aligned(IgnorePlanner.editsFor(Map.of(finding.rule(), placement.slots()), reason));
    }

    private Stream<FindingIdentity> staleIn(Baseline.Filtered filtered) {
        return filtered.unmatched().stream().filter(entry -> isOfReportedRule(entry) && coverage.wouldSee(entry));
    }

    private boolean isOfReportedRule(FindingIdentity entry) {
        return !unreported.contains(entry.rule());
    }

    private CheckResult.Counts counts(Baseline.Filtered filtered, List<Finding> unignored) {
        Set<Finding> old = filter.earlier().among(unignored, filter::identityOf);
        Collection<ModuleLintResult> results = lint.modules().results();
        Set<Path> files = new HashSet<>(project.parsedFiles());
        lint.pipelines().forEach(pipeline -> files.add(pipeline.document().file()));
        results.forEach(result -> files.addAll(result.parsed()));
        return new CheckResult.Counts(
                files.size(),
                hostsIn(results, true),
                hostsIn(results, false),
                lint.pipelines().stream()
                        .map(pipeline -> pipeline.document().head().span())
                        .distinct()
                        .count(),
                filter.baseline().entries().stream()
                                .filter(this::isOfReportedRule)
                                .count()
                        - filtered.unmatched().stream()
                                .filter(this::isOfReportedRule)
                                .count(),
                staleIn(filtered).count(),
                FindingMerger.byCause(filtered.fresh().stream()
                                .filter(old::contains)
                                .filter(filter.isWanted())
                                .toList())
                        .size(),
                project.scope().unreadModules(lint.modules().folders()));
    }

    private static CheckResult.HostCount hostsIn(Collection<ModuleLintResult> results, boolean areProvisioners) {
        // A host is known by its header, so that one in a file which two folders share counts once.
        ToLongFunction<Function<ModuleLintResult, List<HostDeclaration>>> count = hosts -> results.stream()
                .flatMap(result -> hosts.apply(result).stream())
                .filter(host -> (host.hostKind() == HostKind.PROVISIONER) == areProvisioners)
                .map(HostDeclaration::header)
                .distinct()
                .count();
        return new CheckResult.HostCount(
                count.applyAsLong(ModuleLintResult::hosts), count.applyAsLong(ModuleLintResult::unreadHosts));
    }

    private Finding withStandaloneEdits(Finding finding) {
        return finding.hosts().isEmpty()
                ? finding
                : finding.withFix(Optional.ofNullable(finding.fix())
                        .map(fix -> fix.withEdits(
                                StandaloneEdits.of(fix, finding.hosts().get(0), project.secrets()))));
    }
}
