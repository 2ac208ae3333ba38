package dev.failpath.rule.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.rule.ssh.SshCase.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the rules about provisioners against a real engine and a real sshd. Each faulty configuration must fail, hang or
 * lose its work, and its mended twin must work. failpath must report the first and not the second.
 */
class RealSshTest {
    private static final int SIDE_BY_SIDE = 4;

    /** The least time that a waiting step gets to end, and a lost job to answer, after the last twin has finished. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** What failpath reads in place of the test's server, so that no rule takes the host for the local machine. */
    private static final Login ELSEWHERE = new Login(
            "192.0.2.1",
            22,
            Path.of("/home", Login.USER),
            Path.of("/home/operator/.ssh/id_ed25519"),
            Path.of("/home/operator/host_key.pub"));

    @TempDir
    Path scratch;

    private final AtomicInteger folders = new AtomicInteger();
    private final Queue<Apply> applies = new ConcurrentLinkedQueue<>();

    private record Twins(Apply faulty, Apply mended) {}

    @TestFactory
    Stream<DynamicTest> theEngineDoesWhatEachCaseSays() throws IOException, InterruptedException {
        Optional<String> engine = Samples.engine();
        assumeTrue(engine.isPresent(), "neither terraform nor tofu is on the PATH");
        List<String> missing = SshServer.missing();
        assumeTrue(missing.isEmpty(), "not installed: " + String.join(", ", missing));
        Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwx--x--x"));

        // Cases that hang start first and are judged after all others have run.
        List<SshCase> cases = SshCase.all().stream()
                .sorted(Comparator.comparing(sample -> sample.outcome() != Outcome.HANGS))
                .toList();
        List<Callable<Twins>> tasks = new ArrayList<>();
        cases.forEach(sample -> tasks.add(() -> run(engine.orElseThrow(), sample)));
        ExecutorService pool = Executors.newFixedThreadPool(SIDE_BY_SIDE);
        try {
            List<Future<Twins>> runs = pool.invokeAll(tasks);
            Child.pause(GRACE);
            return IntStream.range(0, cases.size())
                    .mapToObj(i -> dynamicTest(
                            cases.get(i).name(),
                            () -> judge(cases.get(i), runs.get(i).get())));
        } finally {
            pool.shutdownNow();
        }
    }

    @TestFactory
    Stream<DynamicTest> failpathReportsTheFaultAndNotItsTwin() {
        return SshCase.all().stream()
                .map(sample -> dynamicTest(sample.name(), () -> {
                    assertThat(rulesFiringOn(sample.mended())).as("mended").doesNotContain(sample.rule());
                    assertThat(rulesFiringOn(sample.faulty())).as("faulty").contains(sample.rule());
                }));
    }

    @AfterEach
    void endProcesses() {
        Assertions.assertAll(applies.stream().<Executable>map(apply -> apply::end));
    }

    private Twins run(String engine, SshCase sample) throws IOException {
        Apply faulty = start(engine, sample.faulty());
        if (sample.outcome() == Outcome.HANGS) {
            faulty.engine().awaitOutput(sample.evidence());
        } else {
            faulty.finish();
        }
        Apply mended = start(engine, sample.mended());
        mended.finish();
        if (mended.status().orElse(1) == 0) {
            Child.await(() -> mended.lacking(sample.result()).isEmpty());
        }
        return new Twins(faulty, mended);
    }

    private Apply start(String engine, Map<String, String> files) throws IOException {
        Apply apply = Apply.start(engine, newFolder(), files);
        applies.add(apply);
        return apply;
    }

    private static void judge(SshCase sample, Twins twins) {
        Apply mended = twins.mended();
        assertThat(mended.status()).as("mended: %s", mended.output()).hasValue(0);
        assertThat(mended.lacking(sample.result())).as("missing after the twin").isEmpty();

        Apply faulty = twins.faulty();
        String description = "faulty: " + faulty.output();
        switch (sample.outcome()) {
            case FAILS -> {
                assertThat(faulty.status()).as(description).hasValue(1);
                assertThat(faulty.output()).contains("provisioner error", sample.evidence());
            }
            case HANGS -> {
                assertThat(faulty.status()).as(description).isEmpty();
                assertThat(faulty.output()).contains(sample.evidence());
            }
            case SUCCEEDS -> {
                assertThat(faulty.status()).as(description).hasValue(0);
                assertThat(faulty.lacking(sample.evidenceFiles()))
                        .as("missing evidence")
                        .isEmpty();
                assertThat(faulty.lacking(sample.result())).as("lost work").isNotEmpty();
            }
        }
    }

    /** The files are committed, because git tells a missing script from one that a build makes. */
    private List<String> rulesFiringOn(Map<String, String> files) {
        Path module = ELSEWHERE.write(newFolder(), files);
        Samples.commit(module);
        return Cli.report(module)
                .get("findings")
                .valueStream()
                .map(finding -> finding.get("rule").asText())
                .toList();
    }

    private Path newFolder() {
        return scratch.resolve("run" + folders.incrementAndGet());
    }
}
