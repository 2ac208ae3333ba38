package dev.failpath.project;

import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Feeds;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the resource argument that would change with an edit, in whichever module of the project it stands. */
public final class Readers {
    private final Project project;
    private final Map<Path, Optional<String>> byScript = new HashMap<>();
    private @Nullable Map<Path, String> texts;

    public Readers(Project project) {
        this.project = project;
    }

    /** The user is the folder of the module whose provisioner runs the text. */
    public Optional<String> of(Span text, Path user) {
        Path file = text.file().path();
        if (Inputs.isVariableFile(file)) {
            return Optional.of("a variable");
        }
        if (Engine.isConfiguration(file)) {
            return Stream.of(user, file.resolveSibling(""))
                    .distinct()
                    .flatMap(folder -> new Feeds(project.module(folder)).of(text).stream())
                    .findFirst();
        }
        return byScript.computeIfAbsent(file, unused -> {
            String name = String.valueOf(file.getFileName());
            return Stream.concat(Stream.of(user), texts().keySet().stream())
                    .flatMap(folder -> {
                        boolean isNear = folder.equals(user) || file.startsWith(folder);
                        return isNear || texts().getOrDefault(folder, "").contains(name)
                                ? new Feeds(project.module(folder)).ofFile(file, isNear).stream()
                                : Stream.empty();
                    })
                    .findFirst();
        });
    }

    /** Searching these spares parsing every module. */
    private Map<Path, String> texts() {
        if (texts == null) {
            Map<Path, String> read = new TreeMap<>();
            for (Path folder : project.search(project.root()).modules()) {
                read.put(
                        folder,
                        project.glance(folder).files().stream()
                                .flatMap(file -> project.tree().find(file).stream())
                                .map(SourceFile::text)
                                .collect(Collectors.joining()));
            }
            texts = read;
        }
        return texts;
    }
}
