package dev.failpath.fuzz;

import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A project whose files are in memory, by their path from the root. */
record MemoryTree(Map<String, String> texts) implements FileTree {
    static final Path ROOT = Path.of("/project");

    List<SourceFile> files() {
        return texts.keySet().stream().sorted().map(this::file).toList();
    }

    SourceFile file(String name) {
        return new SourceFile(ROOT.resolve(name), texts.get(name));
    }

    @Override
    public Path root() {
        return ROOT;
    }

    @Override
    public SourceFile read(Path path) throws UnreadableException {
        return locate(path)
                .map(found -> ROOT.relativize(found).toString())
                .filter(texts::containsKey)
                .map(this::file)
                .orElseThrow(UnreadableException::missing);
    }

    @Override
    public Optional<Path> locate(Path path) {
        return Optional.of(path.normalize())
                .filter(plain ->
                        plain.startsWith(ROOT) && under(plain).findAny().isPresent());
    }

    @Override
    public List<Path> list(Path folder) {
        return under(folder)
                .filter(file -> !file.equals(folder))
                .map(file -> folder.resolve(file.getName(folder.getNameCount())))
                .distinct()
                .sorted()
                .toList();
    }

    private Stream<Path> under(Path folder) {
        return texts.keySet().stream().map(ROOT::resolve).filter(file -> file.startsWith(folder));
    }
}
