package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.consequence.Consequence;
import dev.failpath.eval.Scope;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.Race;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptRuns;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Interprets the steps of one build, on each source and in each variant. The image's machine and the one that runs Packer are
 * sequences of their own. Each script is a step of its sequence, so that a later script can notice what an earlier one has hidden.
 */
final class BuildRuns {
    private static final ScriptedStep.Machine IMAGE = new ScriptedStep.Machine("image", true);
    private static final ScriptedStep.Machine RETRIED = new ScriptedStep.Machine("image", false);

    private final Build build;
    private final Scope exact;
    private final LocalFiles files;
    private final CommandTable commands;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Span, List<Entry>> byHeader = new HashMap<>();
    private final ScriptRuns remote;
    private final ScriptRuns local;

    /**
     * A step, and its places in the sequence of its machine.
     *
     * @param retries the step alone on a machine that it has run on, if it has {@code max_retries}
     */
    private record Entry(
            Step step,
            Set<Source> sources,
            StepPolicy policy,
            int first,
            int size,
            @Nullable ScriptRuns retries) {}

    /** {@code exact} leaves unknown conditions unknown. */
    BuildRuns(Build build, Scope exact, LocalFiles files, CommandTable commands, ScriptAnalyser analyser) {
        this.build = build;
        this.exact = exact;
        this.files = files;
        this.commands = commands;
        int remoteSize = 0;
        int localSize = 1;
        for (Step step : build.steps()) {
            List<Source> sources = build.sourcesOf(step, exact);
            StepPolicy policy = new StepPolicy(step, step.argumentsFor(sources.get(0), exact));
            int size = scriptsIn(step, build);
            Entry entry = new Entry(
                    step,
                    Set.copyOf(sources),
                    policy,
                    step.isLocal() ? localSize : remoteSize,
                    size,
                    step.kind() == Step.Kind.SHELL && policy.isSureToRetry() ? new ScriptRuns(analyser, 1) : null);
            entries.add(entry);
            byHeader.computeIfAbsent(step.header(), unused -> new ArrayList<>()).add(entry);
            localSize += step.isLocal() ? size : 1;
            remoteSize += step.isLocal() ? 0 : size;
        }
        this.remote = new ScriptRuns(analyser, remoteSize);
        this.local = new ScriptRuns(analyser, localSize);
    }

    /** The number of a step's scripts in one variant. In a variant with more, the last place takes the rest. */
    static int scriptsIn(Step step, Build build) {
        return Math.max(
                1,
                step.argumentsFor(build.sources().get(0), build.scope())
                        .texts("scripts")
                        .size());
    }

    void explore(Choices choices, Scope scope) {
        for (Source source : build.sources()) {
            if (build.steps().stream().anyMatch(step -> step.hasScripts() && !step.isLocal())) {
                remote.explore(choices, () -> runRemote(source, scope));
            }
            if (build.steps().stream().anyMatch(Step::isLocal)) {
                local.explore(choices, () -> runLocal(source, scope));
            }
        }
    }

    private void runRemote(Source source, Scope scope) {
        Uploads uploads = new Uploads(files);
        List<ScriptedStep> steps = new ArrayList<>();
        for (Entry entry : entries) {
            Step step = entry.step();
            if (!step.isLocal()) {
                List<MachineAction> actions = !entry.sources().contains(source)
                        ? List.of()
                        : switch (step.kind()) {
                            case FILE -> uploads.add(step.argumentsFor(source, scope));
                            case OTHER -> List.of(otherWork(step.header()));
                            default -> scriptsOf(step, source, scope, uploads);
                        };
                steps.addAll(placed(entry, actions, IMAGE));
                if (entry.retries() != null) {
                    entry.retries()
                            .run(List.of(new ScriptedStep(
                                    actions, RETRIED, entry.policy().ignoresErrors())));
                }
            }
        }
        remote.run(steps);
    }

    /** The builder, and every step that is not local, may write local files afresh, as a download or a disk image. */
    private void runLocal(Source source, Scope scope) {
        ScriptedStep others =
                new ScriptedStep(List.of(otherWork(build.block().header())), ScriptedStep.Machine.LOCAL, false);
        List<ScriptedStep> steps = new ArrayList<>(List.of(others));
        for (Entry entry : entries) {
            if (entry.step().isLocal()) {
                List<MachineAction> actions = entry.sources().contains(source)
                        ? scriptsOf(entry.step(), source, scope, new Uploads(files))
                        : List.of();
                steps.addAll(placed(entry, actions, ScriptedStep.Machine.LOCAL));
            } else {
                steps.add(others);
            }
        }
        local.run(steps);
    }

    private List<MachineAction> scriptsOf(Step step, Source source, Scope scope, Uploads uploads) {
        return new StepScripts(step, step.argumentsFor(source, scope), source, files, uploads.soFar(), commands)
                .actions();
    }

    /** No host has this action, so its reason is never shown. */
    private static MachineAction otherWork(Span at) {
        return new MachineAction.Opaque(Unread.notShell("a plugin", at));
    }

    private static List<ScriptedStep> placed(Entry entry, List<MachineAction> actions, ScriptedStep.Machine machine) {
        boolean goesOn = entry.step().isCleanup() || entry.policy().ignoresErrors();
        return IntStream.range(0, entry.size())
                .mapToObj(i -> new ScriptedStep(
                        actions.subList(
                                Math.min(i, actions.size()),
                                i + 1 == entry.size() ? actions.size() : Math.min(i + 1, actions.size())),
                        machine,
                        goesOn))
                .toList();
    }

    /** Returns the results of a step, with those of all the steps that the same {@code dynamic} block makes. */
    ScriptAnalysis analysisOf(Step step) {
        List<ScriptAnalysis> parts = new ArrayList<>();
        List<ScriptAnalysis.Reruns> reruns = new ArrayList<>();
        Set<Limit> limits = new LinkedHashSet<>();
        for (Entry entry : byHeader.getOrDefault(step.header(), List.of())) {
            ScriptRuns runs = entry.step().isLocal() ? local : remote;
            for (int place = entry.first();
                    place < entry.first() + entry.size() && entry.step().hasScripts();
                    place++) {
                parts.add(runs.analysisOf(place, false));
                reruns.add(parts.get(parts.size() - 1).reruns());
                // A limit may have left out another variant of the step, or the only source that runs it.
                if (!runs.limits().isEmpty()
                        && (runs.varies(place)
                                || !entry.sources().contains(build.sources().get(0)))) {
                    limits.addAll(runs.limits());
                }
            }
            if (entry.retries() != null) {
                reruns.add(Retries.in(entry.retries().analysisOf(0, false)));
                limits.addAll(entry.retries().limits());
            }
        }
        Arguments arguments = step.expanded().argumentsIn(exact);
        Trace trace = withoutMaskedSecrets(
                Trace.concat(parts.stream().map(ScriptAnalysis::trace).toList()), arguments.environment());
        Map<Span, Consequence> harm = new HashMap<>();
        reruns.forEach(each ->
                each.harm().forEach((command, consequence) -> harm.merge(command, consequence, Consequence::or)));
        Span argument = step.scriptArgumentIn(arguments);
        return new ScriptAnalysis(
                        trace,
                        new ScriptAnalysis.Reruns(
                                reruns.stream()
                                        .flatMap(each -> each.problems().stream())
                                        .toList(),
                                harm,
                                Consequence.RECOVERS),
                        List.of(),
                        new ScriptAnalysis.NewTargets(Race.within(trace), Map.of()),
                        false,
                        Map::of)
                .withUnread(limits.stream()
                        .map(limit -> new Unread(
                                argument,
                                limit.reason(),
                                "Give the variables in its conditions defaults, or split the build."))
                        .toList());
    }

    /** Packer prints {@code <sensitive>} for a sensitive value, so {@code set -x} does not give that away. */
    private static Trace withoutMaskedSecrets(Trace trace, Map<String, Text> environment) {
        return trace.without(
                hazard -> hazard instanceof Hazard.TracedSecret secret
                        && environment.containsKey(secret.variable())
                        && !environment.get(secret.variable()).secrets().isEmpty(),
                part -> false);
    }
}
