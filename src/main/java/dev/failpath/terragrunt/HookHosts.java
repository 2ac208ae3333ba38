package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.host.ArgumentListEditor;
import dev.failpath.host.ArgumentLists;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.HostDefect;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.ScriptRuns;
import dev.failpath.host.StatedHost;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Interprets the hooks of one unit. The hooks of one command run in turn on one machine, so they are interpreted together. */
final class HookHosts {
    private static final String BASH_ADVICE = "Run it under bash: put `\"bash\"` in place of `\"sh\"` in `execute`.";

    private final ErrorRules errors;
    private final UnitLaunches launches;
    private final Choices choices;
    private final ScriptAnalyser analyser;
    private final CommandTable commands;
    private final Map<Path, ConfigScope> variantScopes = new HashMap<>();
    private final Map<Span, Set<HostDefect>> defects = new HashMap<>();
    private final Map<Span, Set<ScriptAnalysis.PrintedSecret>> secrets = new HashMap<>();

    /** {@code varying} is the unit's configuration under the choices. */
    HookHosts(
            ErrorRules errors,
            ConfigScope varying,
            Choices choices,
            UnitLaunches launches,
            ScriptAnalyser analyser,
            CommandTable commands) {
        this.errors = errors;
        this.launches = launches;
        this.choices = choices;
        this.analyser = analyser;
        this.commands = commands;
        varying.layers().forEach(layer -> variantScopes.put(layer.file(), layer));
    }

    /** Returns a host for each hook and each set of hooks that it runs with. Findings at one place are merged later. */
    List<ScriptHost> of(List<Hook> hooks) {
        Map<String, List<Hook>> byCommand =
                new TreeMap<>(Comparator.<String, Boolean>comparing(command -> !command.equals("apply"))
                        .thenComparing(command -> command.equals("destroy"))
                        .thenComparing(Comparator.naturalOrder()));
        hooks.forEach(hook -> hook.commands().stream()
                .distinct()
                .forEach(command -> byCommand
                        .computeIfAbsent(command, unused -> new ArrayList<>())
                        .add(hook)));
        Set<List<Hook>> seen = new HashSet<>();
        List<ScriptHost> hosts = new ArrayList<>();
        byCommand.forEach((command, matching) -> {
            for (boolean areErrorHooks : List.of(false, true)) {
                List<Hook> sequence = matching.stream()
                        .filter(hook -> (hook.kind() == Hook.Kind.ERROR) == areErrorHooks)
                        .toList();
                if (!sequence.isEmpty() && seen.add(sequence)) {
                    ScriptRuns runs = run(sequence, command);
                    IntStream.range(0, sequence.size()).forEach(step -> hosts.add(host(sequence, step, command, runs)));
                }
            }
        });
        return hosts;
    }

    private ScriptRuns run(List<Hook> sequence, String command) {
        ScriptRuns runs = new ScriptRuns(analyser, sequence.size());
        ScriptedStep.Machine machine = new ScriptedStep.Machine("", HookPolicy.runsOnce(command));
        runs.explore(
                choices,
                () -> runs.run(sequence.stream()
                        .map(hook -> new ScriptedStep(
                                List.of(actionOf(hook, command)), machine, hook.kind() == Hook.Kind.ERROR))
                        .toList()));
        return runs;
    }

    private MachineAction actionOf(Hook hook, String command) {
        NamedBlock block = new NamedBlock(
                hook.block(),
                variantScopes.getOrDefault(
                        hook.written().scope().file(), hook.written().scope()));
        Span at = placeOf(hook);
        List<Text> words = UnitLaunches.wordsOf(block.value("execute"), at);
        Optional<HostDefect> defect =
                ArgumentLists.defectOf(words, commands, new HookPolicy(hook, command, errors).afterFailure());
        defect.ifPresent(defects.computeIfAbsent(hook.block().header(), unused -> new LinkedHashSet<>())::add);
        secrets.computeIfAbsent(hook.block().header(), unused -> new LinkedHashSet<>())
                .addAll(UnitLaunches.secretsIn(words, hook.block().header()));
        // A list that is sure to go wrong is not what its author meant, so nothing else is said of it.
        return launches.run(defect.isPresent() ? List.of(Text.of("true", at)) : words, folderOf(block, at), at);
    }

    /** A relative {@code working_dir} starts where Terragrunt runs, and not in the copy of the module. */
    private Text folderOf(NamedBlock hook, Span at) {
        Value folder = hook.value("working_dir");
        if (!(folder instanceof Value.Str || folder instanceof Value.Unknown)) {
            return Text.of(".", at);
        }
        Text text = Values.toText(folder, at);
        return PosixPaths.isAbsolute(text.show()) || text.chars().equals(".")
                ? text
                : Text.of(launches.context().paths().of(launches.context().folder()) + "/", at)
                        .plus(text);
    }

    private static Span placeOf(Hook hook) {
        Attribute execute = hook.block().body().attribute("execute");
        return execute == null ? hook.block().header() : execute.value().span();
    }

    private ScriptHost host(List<Hook> sequence, int step, String command, ScriptRuns runs) {
        Hook hook = sequence.get(step);
        HookPolicy policy = new HookPolicy(hook, command, errors);
        ScriptAnalysis analysis = runs.completeAnalysisOf(step, false, placeOf(hook));
        List<RerunProblem> problems = analysis.reruns().problems().stream()
                .filter(problem -> !hook.isGuarded() && outlastsCleanups(problem, sequence, command))
                .toList();
        if (problems.size() < analysis.reruns().problems().size()) {
            analysis = analysis.withReruns(new ScriptAnalysis.Reruns(problems, Map.of(), Consequence.RECOVERS));
        }
        Expr execute = hook.block().body().value("execute");
        return new StatedHost(
                DeclaredHost.ofBlock(
                        HostKind.TERRAGRUNT, "command", hook.address(), 1, hook.block(), Set.of("execute")),
                hook.block().header(),
                analysis.withSecrets(
                        List.copyOf(secrets.getOrDefault(hook.block().header(), Set.of()))),
                policy.onFailure(),
                policy.onRerun(),
                new ArgumentListEditor(execute instanceof Expr.Tuple list ? list.items() : List.of(), BASH_ADVICE),
                false,
                List.copyOf(defects.getOrDefault(hook.block().header(), Set.of())),
                "");
    }

    /** A run that stops halfway still runs the later hooks with {@code run_on_error}, and those may remove what it has left. */
    private boolean outlastsCleanups(RerunProblem problem, List<Hook> sequence, String command) {
        StepFault fault = problem.halfway();
        List<Hook> cleanups = fault == null
                ? List.of()
                : sequence.stream()
                        .skip(fault.step() + 1L)
                        .filter(Hook::runsOnError)
                        .toList();
        if (fault == null || cleanups.isEmpty() || problem.conflict().step() > fault.step()) {
            return true;
        }
        return run(
                        Stream.concat(sequence.stream().limit(fault.step() + 1L), cleanups.stream())
                                .toList(),
                        command)
                .analysisOf(problem.conflict().step(), false)
                .reruns()
                .problems()
                .stream()
                .anyMatch(left -> left.conflict()
                                .command()
                                .span()
                                .equals(problem.conflict().command().span())
                        && left.halfway() == null);
    }
}
