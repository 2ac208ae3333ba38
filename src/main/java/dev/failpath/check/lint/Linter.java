package dev.failpath.check.lint;

import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.project.RevisionChanges;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.harness.PipelineRule;
import dev.failpath.rule.terraform.ChangeAwareRule;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.source.Crash;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Workers;
import dev.failpath.terraform.revision.Changes;
import dev.failpath.terraform.revision.ModuleRevision;
import dev.failpath.terraform.revision.PlannedCleanups;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lints all that a run covers in one project, in parallel. An internal error in one module leaves the others' findings. */
public final class Linter {
    private final Project project;
    private final List<Rule> rules;
    private final @Nullable RootPlan plan;
    private final Map<Path, ModuleLintResult> visits = new ConcurrentSkipListMap<>();
    private final List<Finding> otherFindings = new ArrayList<>();
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final List<FileProblem> pipelineProblems = new ArrayList<>();
    private final List<Crash> crashes = Collections.synchronizedList(new ArrayList<>());

    private Linter(Project project, List<Rule> rules, @Nullable RootPlan plan) {
        this.plan = plan;
        this.project = project;
        this.rules = rules;
    }

    public static LintResult lint(Project project, List<Rule> rules, @Nullable RootPlan plan, Progress progress) {
        return new Linter(project, rules, plan).run(progress);
    }

    private LintResult run(Progress progress) {
        Changes changes = plan == null ? RevisionChanges.of(project) : plan.changesWith(RevisionChanges.of(project));
        ModuleLinter linter = new ModuleLinter(
                project,
                rules.stream()
                        .map(rule -> rule instanceof ChangeAwareRule aware ? aware.knowing(changes) : rule)
                        .toList());
        List<Path> candidates = project.scope().candidates();
        progress.begin("checking", candidates.size());
        List<Runnable> jobs = new ArrayList<>();
        jobs.add(() -> {
            recordingCrash(project.root(), this::visitRevisions);
            recordingCrash(project.root(), () -> visitPlan(linter));
            recordingCrash(project.root(), () -> visitPipelines(linter));
        });
        candidates.forEach(folder -> jobs.add(() -> {
            recordingCrash(
                    folder,
                    () -> linter.visit(folder, read -> project.scope().covers(folder, read))
                            .ifPresent(visit -> visits.put(folder, visit)));
            progress.advance();
        }));
        Workers.run(jobs);
        LintedModules modules = new LintedModules(linter, visits);
        return new LintResult(
                modules,
                otherFindings,
                pipelines,
                Stream.concat(
                                Stream.concat(
                                        pipelineProblems.stream(),
                                        visits.values().stream()
                                                .flatMap(visit -> visit.problems().stream())
                                                .distinct()),
                                project
                                        .problems(Stream.concat(
                                                        modules.folders().stream(),
                                                        project.scope().installedModules().stream())
                                                .toList())
                                        .stream())
                        .toList(),
                crashes.stream().sorted(Comparator.comparing(Crash::path)).toList());
    }

    private void visitRevisions() {
        for (ModuleRevision revision : project.revisions()) {
            Rules.ofKind(TerraformRule.class, rules).forEach(rule -> rule.visitRevision(revision, otherFindings::add));
        }
    }

    private void visitPlan(ModuleLinter linter) {
        for (PlannedCleanups.Effect effect : plan == null ? List.<PlannedCleanups.Effect>of() : plan.effects()) {
            Rules.ofKind(TerraformRule.class, rules)
                    .forEach(rule ->
                            rule.visitPlan(effect, finding -> otherFindings.add(linter.outsideInstalled(finding))));
        }
    }

    private void visitPipelines(ModuleLinter linter) {
        ProjectPipelines found = ProjectPipelines.forCheck(project);
        for (PipelineRule rule : Rules.ofKind(PipelineRule.class, rules)) {
            found.covered().forEach(pipeline -> rule.visitPipeline(pipeline, found.all(), otherFindings::add));
        }
        pipelineProblems.addAll(found.problems());
        pipelines.addAll(found.covered());
        if (!found.all().isEmpty()) {
            new StepLinter(project, linter.rules()).visit(found).forEach(result -> visits.put(result.folder(), result));
        }
    }

    private void recordingCrash(Path folder, Runnable work) {
        try {
            work.run();
        } catch (UsageException | CancellationException passing) {
            throw passing;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            crashes.add(crash instanceof Crash named ? named : new Crash(folder, crash));
        }
    }
}
