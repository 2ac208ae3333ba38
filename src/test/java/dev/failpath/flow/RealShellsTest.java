package dev.failpath.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares the interpreter with dash and bash: with one command failing, the same commands run and the status is the
 * same.
 */
class RealShellsTest {
    private static final int SCRIPTS = Integer.getInteger("failpath.scripts", 150);

    /** The script's exit status, and the numbers of the {@code systemctl start N} commands that ran. */
    private record Result(int status, Set<String> units) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash"})
    void agreesOnEverySingleFailure(String shell) throws IOException {
        Samples.writeProgram(folder, "systemctl", "echo \"$2\" >> steps.log\n[ \"$2\" != \"$FAILING\" ]");
        Samples.writeProgram(folder, "sh", "exec dash \"$@\"");
        List<String> disagreements = new ArrayList<>();
        int compared = 0;
        for (int seed = 0; seed < SCRIPTS; seed++) {
            String script = new ScriptGenerator(seed, shell.equals("bash")).script();
            Trace trace = trace(shell, script);
            Set<String> clean = unitsAt(trace.commands().stream().map(Invocation::span));
            if (!clean.equals(real(shell, script, "none").units())) {
                disagreements.add("seed %d, with no failure: predicted %s%n%s".formatted(seed, clean, script));
                continue;
            }
            for (Failure failure : ofFirstCalls(trace)) {
                String failing =
                        unitsAt(Stream.of(failure.command().span())).iterator().next();
                Result real = real(shell, script, failing);
                List<Result> predicted = predict(trace, failure);
                compared++;
                if (!predicted.equals(List.of(real))) {
                    disagreements.add("seed %d, step %s: predicted %s, real %s%n%s"
                            .formatted(seed, failing, predicted, real, script));
                    break;
                }
            }
        }

        assertThat(disagreements).isEmpty();
        assertThat(compared).isGreaterThan(SCRIPTS);
    }

    /** The stub fails from its first call on, so a failure that starts in a later call of a function is left out. */
    private static List<Failure> ofFirstCalls(Trace trace) {
        Set<Invocation> firstCalls = Collections.newSetFromMap(new IdentityHashMap<>());
        firstCalls.addAll(trace.commands());
        return trace.failures().stream()
                .filter(failure -> firstCalls.contains(failure.command()))
                .toList();
    }

    private static Trace trace(String shell, String script) {
        Text text = Samples.text(script);
        List<Text> words = List.of(Text.of(shell, text.span()), Text.of("-c", text.span()), text);
        Launch launch =
                new Launch(new Launch.Command(words), Map.of(), Text.of(".", text.span()), path -> null, text.span());
        return new ScriptAnalyser(CommandTable.builtIn())
                .trace(List.of(new MachineAction.Run(launch)))
                .get(0);
    }

    private static List<Result> predict(Trace trace, Failure failure) {
        Stream<Span> before = trace
                .commands()
                .subList(
                        0,
                        trace.commands().stream()
                                        .map(Invocation::span)
                                        .toList()
                                        .indexOf(failure.command().span())
                                + 1)
                .stream()
                .map(Invocation::span);
        Set<String> steps = unitsAt(Stream.concat(before, failure.runAfter().get()));
        return failure.endings().stream()
                .map(ending -> new Result(ending.status(), steps))
                .distinct()
                .toList();
    }

    private static Set<String> unitsAt(Stream<Span> commands) {
        return commands.map(Span::text)
                .filter(text -> text.startsWith("systemctl start "))
                .map(text -> text.split(" ", -1)[2])
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Result real(String shell, String script, String failing) {
        Path log = Samples.write(folder, "steps.log", "");
        int status = Samples.exec(
                        folder,
                        "env",
                        "PATH=" + folder + ":" + System.getenv("PATH"),
                        "FAILING=" + failing,
                        shell,
                        "-c",
                        script)
                .status();
        return new Result(status, new TreeSet<>(Samples.read(log).lines().toList()));
    }
}
