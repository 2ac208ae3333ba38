package dev.failpath.check;

import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.check.fix.FixSearch;
import dev.failpath.check.fix.Fixer;
import dev.failpath.check.fix.PendingFixes;
import dev.failpath.check.fix.SharedTextConflicts;
import dev.failpath.check.fix.StandaloneEdits;
import dev.failpath.check.lint.FindingMerger;
import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.Occurrence;
import dev.failpath.check.lint.Progress;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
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
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project's part of a run: lints it, and decides what the user gets to see. */
public final class Check {
    private final Project project;
    private final RuleLevels policy;
    private final List<Rule> rules;
    private final Baseline baseline;
    private final Progress progress;
    private final Linter linter;
    private final RunCoverage coverage;

    private final Map<Span, String> steps = new HashMap<>();

    /**
     * What the command line says of the rules.
     *
     * @param baseline in place of the configuration's
     * @param isNew the baseline is about to be written, and need not exist
     */
    public record CheckOptions(
            Set<Rule> enabled, Set<Rule> disabled, @Nullable Path baseline, boolean isNew, Path workingFolder) {}

    public Check(Project project, CheckOptions wishes, Progress progress) {
        this.project = project;
        this.policy = new RuleLevels(project.configuration(), wishes.enabled(), wishes.disabled());
        this.baseline = BaselineFile.of(project, wishes);
        this.progress = progress;
        this.rules = policy.rules();
        this.linter = new Linter(project, rules, progress);
        this.coverage = new RunCoverage(project, policy, linter);

        linter.pipelines()
                .forEach(pipeline -> pipeline.steps()
                        .forEach(step -> steps.putIfAbsent(step.place(), Pipeline.addressOf(step, true))));
    }

    /** What the rules find in the modules as they are written, without running any script. */
    public static List<Finding> inModules(Project project, List<ModuleConfig> modules, List<Rule> rules) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            modules.forEach(module -> rule.visitModule(module, findings::add));
            project.problems(modules.stream().map(ModuleConfig::folder).toList())
                    .forEach(problem -> rule.visitProblem(problem, findings::add));
        }
        return FindingMerger.byCause(findings).stream()
                .map(finding -> scrubbed(finding, project.secrets()))
                .toList();
    }

    private static Finding scrubbed(Finding finding, Secrets secrets) {
        UnaryOperator<List<Note>> scrub = notes -> notes.stream()
                .map(note -> new Note(note.span(), secrets.scrub(note.message(), note.span())))
                .toList();
        return finding.withWords(
                        secrets.scrub(finding.message(), finding.span()), secrets.scrub(finding.help(), finding.span()))
                .withPath(scrub.apply(finding.path()))
                .withRelated(scrub.apply(finding.related()));
    }

    /** With {@code triesFixes}, each fix is linted, and is left out unless it holds up. */
    public CheckResult result(boolean triesFixes) {
        List<Finding> all = unignored();
        Baseline.Filtered sifted = baseline.filter(all, this::identityOf);
        List<Finding> offered = withOffers(sifted.fresh(), policy.apply(Linter.findingsOf(linter.visits())));
        // Trying a fix makes the project forget the module.
        Set<Path> files = new HashSet<>(project.parsedFiles());
        Map<FindingIdentity, Integer> occurrences = new HashMap<>();
        List<CheckResult.Entry> entries = new ArrayList<>();
        for (Finding finding : triesFixes
                ? withEdits(FindingMerger.byCause(withTriedFixes(offered)))
                : FindingMerger.byCause(offered)) {
            FindingIdentity identity = identityOf(finding);
            entries.add(new CheckResult.Entry(
                    scrubbed(finding, project.secrets()),
                    project.root(),
                    identity.fingerprint(occurrences.merge(identity, 1, Integer::sum)),
                    project.secrets()));
        }
        linter.pipelines().forEach(pipeline -> files.add(pipeline.document().file()));
        CheckResult.Counts counts = new CheckResult.Counts(
                files.size(),
                linter.visits().stream()
                        .flatMap(visit -> visit.provisioners().stream())
                        .distinct()
                        .count(),
                linter.visits().stream()
                        .flatMap(visit -> visit.unread().stream())
                        .distinct()
                        .count(),
                linter.pipelines().stream()
                        .map(pipeline -> pipeline.document().head().span())
                        .distinct()
                        .count(),
                baseline.entries().size() - sifted.unmatched().size(),
                sifted.unmatched().stream().filter(coverage::wouldSee).count(),
                project.unreadModules());
        return new CheckResult(entries, rules, counts, linter.crashes());
    }

    /** All that is found now, and the old entries that this run cannot judge. Notes fail no run by default, and are in it too. */
    public Baseline nextBaseline() {
        List<Finding> all = unignored();
        return new Baseline(Stream.concat(
                        Baseline.of(all, this::identityOf).entries().stream(),
                        baseline.filter(all, this::identityOf).unmatched().stream()
                                .filter(entry -> !coverage.wouldSee(entry)))
                .toList());
    }

    /** Changes the project's unsaved files. A finding that is ignored or in the baseline is not fixed. */
    public PendingFixes repair(boolean alsoUnsafe) {
        progress.begin("fixing", 0);
        Set<Path> covered = linter.visits().stream().map(Linter.Visit::folder).collect(Collectors.toSet());
        // A module elsewhere may ignore a finding in a shared script, or count on its failure.
        linter.visitOtherUsers(fixable(covered, alsoUnsafe).stream()
                .flatMap(finding -> Objects.requireNonNull(finding.fix()).edits().stream())
                .map(edit -> edit.span().file().path())
                .filter(file -> !Engine.isConfiguration(file))
                .collect(Collectors.toSet()));
        return new Fixer(project, linter).run(() -> fixable(covered, alsoUnsafe), this::shownIn);
    }

    private List<Finding> fixable(Set<Path> modules, boolean alsoUnsafe) {
        List<Finding> all = policy.apply(Linter.findingsOf(linter.visits()));
        Set<Occurrence> own = linter.visits().stream()
                .filter(visit -> modules.contains(visit.folder()))
                .flatMap(visit -> visit.findings().stream())
                .map(Occurrence::of)
                .collect(Collectors.toSet());
        return withOffers(
                        baseline.filter(suppressions().apply(all), this::identityOf)
                                .fresh(),
                        all)
                .stream()
                .filter(finding -> finding.fix() != null
                        && (alsoUnsafe || finding.fix().isSafe())
                        && own.contains(Occurrence.of(finding)))
                .toList();
    }

    /** The wanted findings, with the fixes that no other use of their text rules out. */
    private List<Finding> withOffers(List<Finding> wanted, List<Finding> all) {
        Set<Occurrence> kept = wanted.stream().map(Occurrence::of).collect(Collectors.toSet());
        List<Finding> accepted = all.stream()
                .filter(finding -> !kept.contains(Occurrence.of(finding)))
                .toList();
        return new SharedTextConflicts(project.root(), linter.visits(), wanted, accepted).apply(wanted);
    }

    /** A fix whose edits clash with another's is tried in a later search. */
    private List<Finding> withTriedFixes(List<Finding> findings) {
        Map<Occurrence, Fix> fixes = new HashMap<>();
        for (List<Finding> waiting = findings; !waiting.isEmpty(); ) {
            FixSearch.Outcome outcome = FixSearch.run(waiting, project, linter, this::shownIn);
            outcome.mended()
                    .forEach(finding -> fixes.put(Occurrence.of(finding), Objects.requireNonNull(finding.fix())));
            waiting = outcome.deferred();
        }
        return findings.stream()
                .map(finding -> finding.fixedBy(Optional.ofNullable(fixes.get(Occurrence.of(finding)))))
                .toList();
    }

    private List<Finding> withEdits(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.fixedBy(Optional.ofNullable(finding.fix())
                        .map(fix ->
                                fix.with(StandaloneEdits.of(fix, finding.hosts().get(0), project.secrets())))))
                .toList();
    }

    private List<Finding> shownIn(Collection<Linter.Visit> visits) {
        return new IgnoreFilter(visits).apply(policy.apply(Linter.findingsOf(visits)));
    }

    private IgnoreFilter suppressions() {
        return new IgnoreFilter(linter.visits());
    }

    private List<Finding> unignored() {
        IgnoreFilter suppressions = suppressions();
        List<Finding> findings = new ArrayList<>(suppressions.apply(policy.apply(linter.findings())));
        List<Finding> idle = new ArrayList<>();
        Set<Path> files = new TreeSet<>();
        linter.visits().forEach(visit -> files.addAll(visit.files()));
        linter.pipelines().forEach(pipeline -> files.add(pipeline.document().file()));
        for (Path path : files) {
            project.tree()
                    .find(path)
                    .ifPresent(file ->
                            suppressions.reportIdle(file, rule -> coverage.hasRun(rule, path), rules, idle::add));
        }
        findings.addAll(suppressions.apply(policy.apply(idle)));
        return findings;
    }

    private FindingIdentity identityOf(Finding finding) {
        return FindingIdentity.of(finding, project.root(), steps);
    }
}
