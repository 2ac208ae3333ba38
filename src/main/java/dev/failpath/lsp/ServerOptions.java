package dev.failpath.lsp;

import dev.failpath.check.CheckOptions;
import dev.failpath.project.options.ReadOptions;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the command line says. Its relative paths start from the workspace folder of each document. */
public record ServerOptions(String version, ReadOptions read, CheckOptions check) {
    ServerOptions in(Path folder, Consumer<String> warnings) {
        return new ServerOptions(version, read.in(folder, warnings), check.in(folder));
    }

    /** The files that the options name. They may lie outside the project. */
    Stream<Path> namedFiles() {
        return Stream.concat(read.variableFiles().stream(), Stream.of(read.configuration(), check.baseline()))
                .filter(Objects::nonNull)
                .map(read.workingFolder()::resolve);
    }
}
