package dev.failpath.packer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.DiskTree;
import dev.failpath.source.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the reading of {@code shell-local} steps with Packer: with one command failing, the same commands run, and the same builds fail. */
class RealPackerTest {
    private static final int BUILDS = Integer.getInteger("failpath.builds", 10);
    private static final int FIRST = Integer.getInteger("failpath.firstBuild", 0);

    /** Whether the build succeeds, and the numbers of the {@code systemctl start N} commands in the order in which they ran. */
    private record Result(boolean succeeds, List<Integer> units) {}

    @TempDir
    Path folder;

    @BeforeEach
    void needsPacker() {
        assumeTrue(Samples.isInstalled("packer"), "packer is not on the PATH");
    }

    @Test
    void agreesOnEverySingleFailure() {
        Samples.writeProgram(
                folder,
                "systemctl",
                "echo \"$2\" >> \"$PACKER_BUILD_NAME.log\"\n[ \"$2\" != \"${PACKER_BUILD_NAME#*-}\" ]");
        for (int seed = FIRST; seed < FIRST + BUILDS; seed++) {
            BuildGenerator generator = new BuildGenerator(seed, folder);
            String template = generator.template();
            Samples.write(folder, "build.pkr.hcl", template);
            List<ScriptHost> hosts = hosts();
            String output = build();

            for (int failing = 0; failing <= generator.units(); failing++) {
                String source = generator.sourceInWhichFails(failing);
                Path log = folder.resolve(source + ".log");
                Result real = new Result(
                        hasFinished(source, output),
                        Files.exists(log)
                                ? Samples.read(log)
                                        .lines()
                                        .map(Integer::valueOf)
                                        .toList()
                                : List.of());
                assertThat(predict(hosts, failing))
                        .as("seed %d, unit %d fails:%n%s%n%s", seed, failing, template, output)
                        .isEqualTo(real);
            }
        }
    }

    @Test
    void agreesOnWhenTimeoutApplies() {
        List<String> pauses = List.of("0s", "10ms");
        Samples.write(
                folder,
                "build.pkr.hcl",
                pauses.stream().map(pause -> """
                source "null" "after-%1$s" { communicator = "none" }
                build {
                  sources = ["null.after-%1$s"]
                  provisioner "shell-local" {
                    inline       = ["sleep 2"]
                    timeout      = "200ms"
                    pause_before = "%1$s"
                  }
                }
                """.formatted(pause)).collect(Collectors.joining()));

        String output = build();

        assertThat(hosts().stream().map(host -> host.failurePolicy().limitsTime()))
                .containsExactly(true, false)
                .containsExactlyElementsOf(pauses.stream()
                        .map(pause -> !hasFinished("after-" + pause, output))
                        .toList());
    }

    private List<ScriptHost> hosts() {
        return new PackerFormat()
                .read(folder, new DiskTree(folder), CommandTable.builtIn())
                .hosts();
    }

    private String build() {
        return Samples.exec(
                        folder,
                        "env",
                        "PATH=" + folder + ":" + System.getenv("PATH"),
                        "CHECKPOINT_DISABLE=1",
                        "PACKER_CONFIG_DIR=" + folder,
                        "packer",
                        "build",
                        "-color=false",
                        ".")
                .output();
    }

    private static boolean hasFinished(String source, String output) {
        return output.contains("Build 'null." + source + "' finished");
    }

    /** The generator asks for one retry at most. */
    private static Result predict(List<ScriptHost> hosts, int failing) {
        List<Integer> units = new ArrayList<>();
        for (ScriptHost host : hosts) {
            Result attempt = attempt(host, failing);
            units.addAll(attempt.units());
            if (!attempt.succeeds()) {
                units.addAll(host.failurePolicy().retries() ? attempt.units() : List.of());
                return new Result(false, units);
            }
        }
        return new Result(true, units);
    }

    private static Result attempt(ScriptHost host, int failing) {
        List<Integer> units = new ArrayList<>();
        Map<Span, List<Span>> scripts = host.trace().commands().stream()
                .collect(Collectors.groupingBy(
                        Invocation::script,
                        LinkedHashMap::new,
                        Collectors.mapping(Invocation::span, Collectors.toList())));
        for (List<Span> commands : scripts.values()) {
            List<Integer> all = unitsAt(commands.stream());
            Optional<Failure> failure = host.trace().failures().stream()
                    .filter(each -> all.contains(failing)
                            && unitsAt(Stream.of(each.command().span())).contains(failing))
                    .findFirst();
            units.addAll(failure.isEmpty() ? all : all.subList(0, all.indexOf(failing) + 1));
            failure.ifPresent(each -> units.addAll(unitsAt(each.runAfter().get())));
            boolean fails = failure.filter(Failure::alwaysFailsScript).isPresent()
                    && !host.failurePolicy().ignoresErrors();
            if (fails || !host.defects().isEmpty()) {
                return new Result(false, units);
            }
        }
        return new Result(true, units);
    }

    private static List<Integer> unitsAt(Stream<Span> commands) {
        return commands.map(Span::text)
                .filter(text -> text.startsWith("systemctl start "))
                .map(text -> Integer.valueOf(text.split(" ", -1)[2]))
                .distinct()
                .sorted()
                .toList();
    }
}
