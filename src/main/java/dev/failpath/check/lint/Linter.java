package dev.failpath.check.lint;

import dev.failpath.flow.trace.Trace;
import dev.failpath.harness.Pipeline;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.source.Crash;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.AnalysedStep;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows all that a run covers in one project to the rules. A module on which failpath fails costs no other its findings. */
public final class Linter {
    private final Project project;
    private final List<Rule> rules;
    private final Map<Path, Visit> visits = new TreeMap<>();
    private final List<Finding> elsewhere = new ArrayList<>();
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final List<FileProblem> pipelineProblems = new ArrayList<>();
    private final List<Crash> crashes = new ArrayList<>();

    /**
     * What was found in one module. Provisioners are known by their headers, so a linked file counts once.
     *
     * @param files its own, and the scripts and templates that it reads
     * @param observed the commands whose status a script looks at
     * @param commented the scripts that have the words of an ignore comment in them
     */
    public record Visit(
            Path folder,
            List<Finding> findings,
            Set<Path> files,
            List<Span> provisioners,
            List<Span> unread,
            Set<Span> observed,
            List<Text> commented) {}

    public Linter(Project project, List<Rule> rules, Progress progress) {
        this.project = project;
        this.rules = rules;
        List<Path> candidates = project.candidates();
        progress.begin("checking", candidates.size());
        List<Runnable> jobs = new ArrayList<>();
        jobs.add(() -> {
            safely(project.root(), this::visitRevisions);
            safely(project.root(), this::visitPipelines);
        });
        candidates.forEach(folder -> jobs.add(() -> {
            safely(
                    folder,
                    () -> visit(folder, read -> project.covers(folder, read)).ifPresent(this::keep));
            progress.advance();
        }));
        Workers.run(jobs);
    }

    public Collection<Visit> visits() {
        return visits.values();
    }

    public List<Pipeline> pipelines() {
        return pipelines;
    }

    public List<Crash> crashes() {
        return crashes.stream().sorted(Comparator.comparing(Crash::place)).toList();
    }

    /** One for each place, before those with one cause are merged. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        visits.values().forEach(visit -> findings.addAll(visit.findings()));
        findings.addAll(elsewhere);
        for (FileProblem problem : problems()) {
            rules.forEach(rule -> rule.visitProblem(problem, findings::add));
        }
        return findings;
    }

    /** The files that gave no syntax tree. */
    public List<FileProblem> problems() {
        return Stream.concat(pipelineProblems.stream(), project.problems(visits.keySet()).stream())
                .toList();
    }

    public synchronized void keep(Visit visit) {
        visits.put(visit.folder(), visit);
    }

    public static List<Finding> findingsOf(Collection<Visit> visits) {
        return visits.stream().flatMap(visit -> visit.findings().stream()).toList();
    }

    /** The visits of the modules that read one of the files. */
    public List<Visit> usersOf(Set<Path> files) {
        return visits.values().stream()
                .filter(visit -> visit.files().stream().anyMatch(files::contains))
                .toList();
    }

    /** Also visits the modules that the run does not cover, and that use one of these scripts. */
    public void visitOtherUsers(Set<Path> scripts) {
        if (!scripts.isEmpty()) {
            Workers.map(
                            project.allCandidates().stream()
                                    .filter(folder -> !visits.containsKey(folder))
                                    .toList(),
                            folder -> visit(folder, read -> !Collections.disjoint(read, scripts)))
                    .forEach(visit -> visit.ifPresent(this::keep));
        }
    }

    /** As the files are now. */
    public List<Visit> revisit(List<Visit> earlier) {
        return Workers.map(earlier, visit -> visit(visit.folder(), read -> true).orElseThrow());
    }

    /** Empty unless the module, with the files that it reads, passes the test. */
    private Optional<Visit> visit(Path folder, Predicate<Set<Path>> isWanted) {
        ModuleConfig module = project.module(folder);
        boolean runsSomething = module.resources().stream()
                .anyMatch(resource -> !resource.provisioners().isEmpty());
        ModuleAnalysis analysis =
                new ModuleAnalysis(module, runsSomething ? project.callChains(folder) : List.of(), project::module);
        if (!isWanted.test(analysis.filesRead())) {
            return Optional.empty();
        }
        List<Finding> findings = new ArrayList<>();
        Map<Span, AnalysedStep> steps = new HashMap<>();
        analysis.outcomes().forEach(step -> steps.put(step.provisioner().header(), step));
        for (Rule rule : rules) {
            rule.visitModule(
                    module,
                    finding -> findings.add(finding.fixedBy(finding.hosts().stream()
                            .findFirst()
                            .map(provisioner -> steps.get(provisioner.header()))
                            .flatMap(step -> rule.fixFor(finding, step)))));
            analysis.outcomes()
                    .forEach(step ->
                            Crash.naming(step.provisioner().header().file().path(), () -> {
                                rule.visitProvisioner(step, findings::add);
                                return step;
                            }));
        }
        Set<Path> files = new HashSet<>(module.files());
        files.addAll(analysis.filesRead());
        findings.forEach(finding -> files.add(finding.span().file().path()));
        return Optional.of(new Visit(
                folder,
                findings,
                files,
                headers(analysis.outcomes().stream()),
                headers(analysis.outcomes().stream()
                        .filter(step -> !step.trace().unread().isEmpty())),
                analysis.outcomes().stream()
                        .flatMap(step -> step.trace().statusUses().observed().stream())
                        .collect(Collectors.toSet()),
                analysis.outcomes().stream()
                        .flatMap(step -> step.trace().scripts().stream())
                        .map(Trace.Script::text)
                        .filter(IgnoreComment::mayBeIn)
                        .toList()));
    }

    private void visitRevisions() {
        project.revisions().forEach(revision -> rules.forEach(rule -> rule.visitRevision(revision, elsewhere::add)));
    }

    private void visitPipelines() {
        ProjectPipelines found = ProjectPipelines.of(project);
        for (Rule rule : rules) {

            found.covered().forEach(pipeline -> rule.visitPipeline(pipeline, found.all(), elsewhere::add));
        }
        pipelineProblems.addAll(found.problems());
        pipelines.addAll(found.covered());
    }

    private void safely(Path folder, Runnable work) {
        try {
            work.run();
        } catch (UsageException mistake) {
            throw mistake;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            synchronized (crashes) {
                crashes.add(crash instanceof Crash named ? named : new Crash(folder, crash));
            }
        }
    }

    private static List<Span> headers(Stream<AnalysedStep> steps) {
        return steps.map(step -> step.provisioner().header()).toList();
    }
}
