package dev.failpath.check.lint;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.script.PipelineScripts;
import dev.failpath.harness.script.StepHost;
import dev.failpath.host.FoundHosts;
import dev.failpath.project.Project;
import dev.failpath.project.ProjectPipelines;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.source.Crash;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows the script steps of Harness pipelines to the rules. It gives one result for each file that declares such steps. */
record StepLinter(Project project, List<Rule> rules) {
    /** Lints the steps of the covered pipelines, and those of any other that run a script which the user has named. */
    List<ModuleLintResult> visit(ProjectPipelines pipelines) {
        List<ModuleLintResult> results =
                new ArrayList<>(visit(pipelines, pipelines.covered(), (file, uses) -> true, read -> true));
        if (ProjectPipelines.mayRunNamedScript(project)) {
            Set<Path> done = results.stream().map(ModuleLintResult::folder).collect(Collectors.toSet());
            results.addAll(visit(
                    pipelines,
                    pipelines.all(),
                    (file, uses) -> !done.contains(file) && mayRunFiles(uses),
                    pipelines::namesOneOf));
        }
        return results;
    }

    /** Lints the steps of some files again, with the same pipelines around them. */
    List<ModuleLintResult> revisit(List<ModuleLintResult> earlier) {
        ProjectPipelines pipelines = ProjectPipelines.whole(project);
        Set<Path> files = earlier.stream().map(ModuleLintResult::folder).collect(Collectors.toSet());
        Set<Path> users =
                earlier.stream().flatMap(result -> result.parsed().stream()).collect(Collectors.toSet());
        return visit(
                pipelines,
                pipelines.all().stream()
                        .filter(pipeline -> users.contains(pipeline.document().file()))
                        .toList(),
                (file, uses) -> files.contains(file),
                read -> true);
    }

    /** Lints the steps that run one of these scripts, apart from those in the files that are {@code done}. */
    List<ModuleLintResult> visitUsersOf(Set<Path> scripts, Set<Path> done) {
        ProjectPipelines pipelines = ProjectPipelines.whole(project);
        return visit(
                pipelines,
                pipelines.all(),
                (file, uses) -> !done.contains(file) && mayRunFiles(uses),
                read -> !Collections.disjoint(read, scripts));
    }

    private List<ModuleLintResult> visit(
            ProjectPipelines pipelines,
            List<Pipeline> users,
            BiPredicate<Path, List<PipelineScripts.Use>> isTried,
            Predicate<Set<Path>> isWanted) {
        PipelineScripts scripts = users.isEmpty() ? null : pipelines.scripts().orElse(null);
        if (scripts == null) {
            return List.of();
        }
        List<ModuleLintResult> results = new ArrayList<>();
        scripts.usesByFile(users).forEach((file, uses) -> {
            if (isTried.test(file, uses)) {
                Crash.attributedTo(file, () -> visit(file, uses, scripts, isWanted))
                        .ifPresent(results::add);
            }
        });
        return results;
    }

    private Optional<ModuleLintResult> visit(
            Path file, List<PipelineScripts.Use> uses, PipelineScripts scripts, Predicate<Set<Path>> isWanted) {
        Set<Path> read = new HashSet<>(Set.of(file));
        List<StepHost> hosts = scripts.hostsOf(uses, read::add);
        if (!isWanted.test(read)) {
            return Optional.empty();
        }
        List<Finding> findings = new ArrayList<>();
        for (StepHost host : hosts) {
            if (!host.script().isRuntimeInput()) {
                new HostLinter(rules)
                        .findingsIn(List.of(host))
                        .forEach(finding -> findings.add(finding.withFix(allowed(finding.fix(), host))));
            }
        }
        Set<Path> users = uses.stream().map(PipelineScripts.Use::pipeline).collect(Collectors.toSet());
        return Optional.of(
                ModuleLintResult.of(file, new FoundHosts(List.copyOf(hosts), users, read, List.of()), findings));
    }

    private static boolean mayRunFiles(List<PipelineScripts.Use> uses) {
        return uses.stream().anyMatch(use -> use.script().hasCodebase());
    }

    /** Returns the fix, or its first fallback, that leaves the YAML as it is meant. */
    private static Optional<Fix> allowed(@Nullable Fix fix, StepHost host) {
        if (fix == null) {
            return Optional.empty();
        }
        Optional<Fix> fallback = allowed(fix.fallback(), host);
        return fix.edits().stream().allMatch(host::allows) ? Optional.of(fix.withFallback(fallback)) : fallback;
    }
}
