package dev.failpath.rule.ssh;

import dev.failpath.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** One apply of a configuration by the real engine, against a server of its own. */
record Apply(SshServer server, Child engine) {
    static Apply start(String engine, Path folder, Map<String, String> files) throws IOException {
        SshServer server = SshServer.start(folder);
        try {
            Path module = server.login().write(folder.resolve("module"), files);
            boolean callsModule = files.keySet().stream().anyMatch(name -> name.matches(".*/.*\\.tf"));
            List<String> command = List.of(
                    "env",
                    "CHECKPOINT_DISABLE=1",
                    "PATH=" + server.bin() + ":" + System.getenv("PATH"),
                    "sh",
                    "-ec",
                    (callsModule ? "\"$0\" get; " : "") + "exec \"$0\" apply -auto-approve -input=false -no-color",
                    engine);
            return new Apply(server, Child.start(module, folder.resolve("engine.log"), command));
        } catch (IOException | RuntimeException problem) {
            server.stop();
            throw problem;
        }
    }

    /** Waits for the engine to exit, and then asks the jobs of the stub {@code serve} to show that they are alive. */
    void finish() {
        engine.awaitExit();
        Samples.write(server.login().home(), "request", "");
    }

    /** Returns the engine's exit status, or nothing while it runs. */
    OptionalInt status() {
        return engine.process().isAlive()
                ? OptionalInt.empty()
                : OptionalInt.of(engine.process().exitValue());
    }

    /** Returns the engine's output on one line, since the engine wraps its errors. */
    String output() {
        return engine.output().replaceAll("\\s+", " ");
    }

    /** Returns those of the names that are no regular file in the user's home. */
    List<String> lacking(List<String> files) {
        return files.stream()
                .filter(name -> !Files.isRegularFile(server.login().home().resolve(name)))
                .toList();
    }

    void end() throws IOException {
        engine.end();
        server.stop();
        // A job outlives its parent, so it records its id. The id of a dead job may belong to another process by now.
        String job = server.bin().resolve("serve").toString();
        Samples.list(server.login().home()).stream()
                .filter(file -> file.toString().endsWith(".pid"))
                .flatMap(file -> Samples.read(file).lines())
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                .filter(process -> process.info().commandLine().orElse("").contains(job))
                .forEach(ProcessHandle::destroyForcibly);
    }
}
