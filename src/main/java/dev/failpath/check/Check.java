package dev.failpath.check;

import dev.failpath.harness.Pipeline;
import dev.failpath.project.Pipelines;
import dev.failpath.project.Project;
import dev.failpath.project.UsageException;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.source.Problem;
import dev.failpath.source.Span;
import dev.failpath.terraform.ModuleAnalysis;
import dev.failpath.terraform.ModuleConfig;
import dev.failpath.terraform.Outcomes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows every covered module to the rules. A module on which failpath fails costs no other its findings. */
public final class Check {
    private final List<Rule> rules;
    private final List<Result.Entry> entries = new ArrayList<>();
    private final List<Result.Crash> crashes = new ArrayList<>();
    private final Set<Path> files = new HashSet<>();
    private final Set<Span> provisioners = new HashSet<>();
    private final Set<Span> unread = new HashSet<>();
    private final Set<Span> pipelines = new HashSet<>();

    /** What was found in one module. Provisioners are known by their headers, so a linked file counts once. */
    private record Visit(
            Path folder,
            boolean covered,
            List<Finding> findings,
            List<Span> provisioners,
            List<Span> unread,
            @Nullable Throwable crash) {
        static Visit nothing(Path folder, @Nullable Throwable crash) {
            return new Visit(folder, false, List.of(), List.of(), List.of(), crash);
        }
    }

    private Check(List<Rule> rules) {
        this.rules = rules;
    }

    public static Result run(List<Project> projects, List<Rule> rules) {
        Check check = new Check(rules);
        projects.forEach(check::add);
        check.entries.sort(Comparator.comparing(Result.Entry::finding, Merging.BY_PLACE));
        return new Result(
                check.entries,
                rules,
                check.files.size(),
                check.provisioners.size(),
                check.unread.size(),
                check.pipelines.size(),
                check.crashes);
    }

    /** What the rules find in the modules as they are written, without running any script. */
    public static List<Finding> inModules(Project project, List<ModuleConfig> modules, List<Rule> rules) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            modules.forEach(module -> rule.visitModule(module, findings::add));
            project.problems(modules.stream().map(ModuleConfig::folder).toList())
                    .forEach(problem -> rule.visitProblem(problem, findings::add));
        }
        return Merging.byCause(findings);
    }

    private void add(Project project) {
        List<Finding> findings = new ArrayList<>();
        List<Path> covered = new ArrayList<>();
        for (Visit visit : Workers.map(project.candidates(), folder -> visitSafely(project, folder))) {
            findings.addAll(visit.findings());
            provisioners.addAll(visit.provisioners());
            unread.addAll(visit.unread());
            if (visit.covered()) {
                covered.add(visit.folder());
            }
            if (visit.crash() != null) {
                crashes.add(new Result.Crash(visit.folder(), visit.crash()));
            }
        }
        findings.addAll(safely(project, () -> inRevisions(project)));
        findings.addAll(safely(project, () -> inPipelines(project)));
        for (Problem problem : project.problems(covered)) {
            rules.forEach(rule -> rule.visitProblem(problem, findings::add));
        }
        files.addAll(project.parsedFiles());
        entries.addAll(Fingerprints.assign(Merging.byCause(findings), project.root()));
    }

    private List<Finding> inRevisions(Project project) {
        List<Finding> findings = new ArrayList<>();
        project.revisions().forEach(revision -> rules.forEach(rule -> rule.visitRevision(revision, findings::add)));
        return findings;
    }

    private List<Finding> inPipelines(Project project) {
        List<Finding> findings = new ArrayList<>();
        Pipelines found = Pipelines.of(project);
        for (Rule rule : rules) {
            found.problems().forEach(problem -> rule.visitProblem(problem, findings::add));
            found.covered().forEach(pipeline -> rule.visitPipeline(pipeline, found.all(), findings::add));
        }
        for (Pipeline pipeline : found.covered()) {
            pipelines.add(pipeline.document().head().span());
            files.add(pipeline.document().file());
        }
        return findings;
    }

    private List<Finding> safely(Project project, Supplier<List<Finding>> work) {
        try {
            return Workers.call(work);
        } catch (UsageException mistake) {
            throw mistake;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            crashes.add(new Result.Crash(project.root(), crash));
            return List.of();
        }
    }

    private Visit visitSafely(Project project, Path folder) {
        try {
            return visit(project, folder);
        } catch (UsageException mistake) {
            throw mistake;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            return Visit.nothing(folder, crash);
        }
    }

    private Visit visit(Project project, Path folder) {
        ModuleConfig module = project.module(folder);
        boolean runsSomething = module.resources().stream()
                .anyMatch(resource -> !resource.provisioners().isEmpty());
        ModuleAnalysis analysis =
                new ModuleAnalysis(module, runsSomething ? project.placements(folder) : List.of(), project::module);
        if (!project.covers(folder, analysis.filesRead())) {
            return Visit.nothing(folder, null);
        }
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            rule.visitModule(module, findings::add);
            analysis.outcomes().forEach(step -> rule.visitProvisioner(step, findings::add));
        }
        List<Outcomes> unreadSteps = analysis.outcomes().stream()
                .filter(step -> !step.trace().unread().isEmpty())
                .toList();
        return new Visit(folder, true, findings, headers(analysis.outcomes()), headers(unreadSteps), null);
    }

    private static List<Span> headers(List<Outcomes> steps) {
        return steps.stream().map(step -> step.provisioner().header()).toList();
    }
}
