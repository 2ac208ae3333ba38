package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.eval.Scope;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.HostDefect;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Crash;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the hosts of a folder's builds. The builds often run the same scripts, so they share one interpreter. */
final class FolderAnalysis {
    /** A folder that runs more scripts than this has its notes grouped by their advice. */
    private static final int MANY_SCRIPTS = 10;

    private final TemplateFolder templates;
    private final LocalFiles files;
    private final CommandTable commands;
    private final ScriptAnalyser analyser;
    private final MissingFiles missing;
    private final Map<Numbering, Integer> lastIndex = new HashMap<>();

    /** Builds of one file may have one address, and then their steps are numbered together. */
    private record Numbering(Path file, String address) {}

    FolderAnalysis(TemplateFolder templates, LocalFiles files, CommandTable commands) {
        this.templates = templates;
        this.files = files;
        this.commands = commands;
        this.analyser = new ScriptAnalyser(commands);
        this.missing = new MissingFiles(templates, files, commands);
    }

    List<ScriptHost> hostsOf(List<Build> builds) {
        int scripts = builds.stream()
                .mapToInt(build -> build.steps().stream()
                        .filter(Step::hasScripts)
                        .mapToInt(step -> BuildRuns.scriptsIn(step, build))
                        .sum())
                .sum();
        List<ScriptHost> hosts = new ArrayList<>();
        builds.forEach(build ->
                hosts.addAll(Crash.attributedTo(build.file(), () -> hostsOf(build, scripts > MANY_SCRIPTS))));
        return hosts;
    }

    private List<ScriptHost> hostsOf(Build build, boolean isOneOfMany) {
        Scope exact = new FileScope(templates, build.file(), files, Assumption.NONE);
        Choices choices = new Choices();
        BuildRuns runs = new BuildRuns(build, exact, files, commands, analyser);
        runs.explore(choices, new FileScope(templates, build.file(), files, choices));

        Map<Span, List<Step>> byHeader = build.steps().stream()
                .collect(Collectors.groupingBy(Step::header, LinkedHashMap::new, Collectors.toList()));
        List<ScriptHost> hosts = new ArrayList<>();
        boolean followsLocalWork = false;
        for (List<Step> instances : byHeader.values()) {
            Step step = instances.get(0);
            int index = lastIndex.merge(new Numbering(build.file(), build.address()), 1, Integer::sum);
            if (step.kind() != Step.Kind.OTHER) {
                StepHost host =
                        hostOf(instances, index, build, exact, runs.analysisOf(step), followsLocalWork, isOneOfMany);
                // An upload is no script, so it counts as a host only if there is something to report.
                if (step.hasScripts()
                        || !host.defects().isEmpty()
                        || host.failurePolicy().errorsIgnoredBy() != null) {
                    hosts.add(host);
                }
            }
            followsLocalWork |= step.isLocal()
                    || step.kind() == Step.Kind.OTHER
                    || step.block().body().attribute("direction") != null;
        }
        return hosts;
    }

    private StepHost hostOf(
            List<Step> instances,
            int index,
            Build build,
            Scope exact,
            ScriptAnalysis analysis,
            boolean followsLocalWork,
            boolean isOneOfMany) {
        Step step = instances.get(0);
        List<Source> sources = build.sourcesOf(step, exact);
        StepPolicy policy = new StepPolicy(step, step.argumentsFor(sources.get(0), exact));
        Set<HostDefect> defects = new LinkedHashSet<>(new StepDefects(policy, analysis.trace()).in(build));
        for (Step instance : instances) {
            // The files of a step that no source runs are never looked for.
            build.sources().stream()
                    .filter(source -> instance.mayRunOn(source, exact))
                    .forEach(source -> defects.addAll(
                            missing.of(instance, instance.argumentsFor(source, exact), followsLocalWork)));
        }
        boolean isRemote = step.kind() == Step.Kind.SHELL;
        return new StepHost(
                DeclaredHost.ofBlock(
                        HostKind.PACKER,
                        step.isPostProcessor() ? "post-processor" : "provisioner",
                        build.address(),
                        index,
                        step.block(),
                        Set.copyOf(Step.SCRIPT_ARGUMENTS)),
                build.block().header(),
                isRemote && sources.stream().allMatch(Source::shIsBash) ? analysis.withShAsBash() : analysis,
                policy,
                isRemote
                        && !policy.expectsDisconnect()
                        && sources.stream()
                                .anyMatch(source -> source.communicator().equals("ssh")),
                List.copyOf(defects),
                isOneOfMany);
    }
}
