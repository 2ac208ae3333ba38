package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.Expr;
import dev.failpath.host.ArgumentListEditor;
import dev.failpath.host.ArgumentLists;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.HostDefect;
import dev.failpath.host.HostKind;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.ScriptRuns;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.host.StatedHost;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Interprets each {@code run_cmd}, which runs whenever Terragrunt parses the file that holds it. */
record RunCommands(Choices choices, UnitLaunches launches, ScriptAnalyser analyser, CommandTable commands) {
    private static final String FUNCTION = "run_cmd";
    private static final int MOST_CONFIGS = 200;

    /** Returns every file that Terragrunt parses for a unit: its own, those that it reads, and those that any of them includes. */
    static List<ConfigScope> configsReadBy(UnitContext context) {
        List<ConfigScope> all = new ArrayList<>();
        for (int i = 0; i < Math.min(MOST_CONFIGS, context.opened().size()); i++) {
            ConfigScope config = context.opened().get(i);
            for (ConfigScope file : Stream.concat(
                            config.includes().stream().map(ConfigScope.Include::parent), Stream.of(config))
                    .toList()) {
                all.add(file);
                ConfigFiles.callsIn(file.body(), Set.of("read_terragrunt_config")).stream()
                        .flatMap(call -> call.arguments().stream().limit(1))
                        .forEach(path ->
                                file.string(path).ifPresent(written -> ConfigFunctions.configAt(written, file)));
            }
        }
        return all;
    }

    static boolean occurIn(ConfigScope file) {
        return !ConfigFiles.callsIn(file.body(), Set.of(FUNCTION)).isEmpty();
    }

    List<ScriptHost> in(ConfigScope file) {
        List<Expr.Call> calls = ConfigFiles.callsIn(file.body(), Set.of(FUNCTION));
        List<Expr.Call> tries = calls.isEmpty() ? List.of() : ConfigFiles.callsIn(file.body(), Set.of("try", "can"));
        return IntStream.range(0, calls.size())
                .mapToObj(i -> host(
                        calls.get(i),
                        i + 1,
                        file,
                        tries.stream()
                                .anyMatch(outer ->
                                        outer.span().contains(calls.get(i).span()))))
                .toList();
    }

    /** {@code isTried}: the call stands in {@code try} or {@code can}, so its author expects it to fail. */
    private ScriptHost host(Expr.Call call, int index, ConfigScope file, boolean isTried) {
        Span name = new Span(
                call.span().file(),
                call.span().start(),
                Math.min(call.span().end(), call.span().start() + FUNCTION.length()));
        Note fails = new Note(
                name,
                isTried
                        ? "The expression around the call goes on without its output"
                        : "Terragrunt cannot parse the configuration, and runs nothing");
        Set<HostDefect> defects = new LinkedHashSet<>();
        Set<ScriptAnalysis.PrintedSecret> secrets = new LinkedHashSet<>();
        ScriptRuns runs = new ScriptRuns(analyser, 1);
        runs.explore(choices, () -> {
            List<Text> words = wordsOf(call, file);
            Optional<HostDefect> defect = ArgumentLists.defectOf(words, commands, fails);
            defect.ifPresent(defects::add);
            secrets.addAll(isTried ? List.of() : UnitLaunches.secretsIn(words, name));
            MachineAction action = launches.run(
                    defect.isPresent() ? List.of(Text.of("true", name)) : words,
                    Text.of(file.context().paths().of(file.folder()), name),
                    call.span());
            runs.run(List.of(new ScriptedStep(List.of(action), new ScriptedStep.Machine("", isTried), isTried)));
        });
        return new StatedHost(
                new DeclaredHost(
                        HostKind.TERRAGRUNT,
                        "command",
                        FUNCTION,
                        index,
                        name,
                        call.span(),
                        List.of(call.span()),
                        List.of(name)),
                name,
                runs.completeAnalysisOf(0, false, name).withSecrets(List.copyOf(secrets)),
                new StatedFailurePolicy(
                        new FailureTerms(false, isTried, FailureTerms.Rerun.CHEAP),
                        "run",
                        fails,
                        new Note(name, "Terragrunt takes whatever the command has printed for the value, and goes on"),
                        new Note(
                                name,
                                "`run_cmd` has no time limit, so every Terragrunt command hangs until someone kills it"),
                        null,
                        isTried,
                        false),
                new RerunPolicy(
                        !isTried,
                        new Note(name, "`run_cmd` runs again whenever Terragrunt parses this file, even for a plan"),
                        null),
                new ArgumentListEditor(
                        call.arguments().stream()
                                .dropWhile(word -> isOption(Expr.keyword(word)))
                                .toList(),
                        "Run it under bash: put `\"bash\"` in place of `\"sh\"` in `run_cmd`."),
                false,
                List.copyOf(defects),
                "");
    }

    private static List<Text> wordsOf(Expr.Call call, ConfigScope file) {
        List<Text> words = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Value value = file.value(argument);
            words.addAll(UnitLaunches.wordsOf(
                    value instanceof Value.Seq ? value : Value.tuple(List.of(value)), argument.span()));
        }
        return words.stream().dropWhile(word -> isOption(word.chars())).toList();
    }

    /** An option such as {@code --terragrunt-quiet} stands ahead of the program. */
    private static boolean isOption(String word) {
        return word.startsWith("--terragrunt-");
    }
}
