package dev.failpath.project;

import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Feeds;
import dev.failpath.terraform.ModuleConfig;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the resource argument that would change with an edit, in whichever module of the project it stands. */
public final class Readers {
    private static final int LONGEST_NAME = 255;

    private final Project project;
    private final Map<Path, Optional<String>> byScript = new HashMap<>();
    private final Map<String, Map<String, Set<Path>>> byEnding = new HashMap<>();
    private final IdentityHashMap<ModuleConfig, Feeds> feeds = new IdentityHashMap<>();

    public Readers(Project project) {
        this.project = project;
    }

    /** The user is the folder of the module whose provisioner runs the text. */
    public Optional<String> of(Span text, Path user) {
        Path file = text.file().path();
        if (Engine.isVariableFile(file)) {
            return Optional.of("a variable");
        }
        if (Engine.isConfiguration(file)) {
            return Stream.of(user, file.resolveSibling(""))
                    .distinct()
                    .flatMap(folder -> feedsOf(folder).of(text).stream())
                    .findFirst();
        }
        return byScript.computeIfAbsent(file, unused -> {
            String name = String.valueOf(file.getFileName());
            Set<Path> near = new LinkedHashSet<>(List.of(user));
            Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                    .filter(allModules()::contains)
                    .forEach(near::add);
            Set<Path> mentioning = byEnding.computeIfAbsent(
                            name.substring(Math.max(0, name.lastIndexOf('.'))), this::mentionsOf)
                    .getOrDefault(name, Set.of());
            return Stream.concat(near.stream(), mentioning.stream())
                    .flatMap(folder -> feedsOf(folder).ofFile(file, near.contains(folder)).stream())
                    .findFirst();
        });
    }

    private Feeds feedsOf(Path folder) {
        return feeds.computeIfAbsent(project.module(folder), Feeds::new);
    }

    private Set<Path> allModules() {
        return project.search(project.root()).modules();
    }

    /** For each file name with that ending, the modules whose text has it. Searching the text spares parsing them all. */
    private Map<String, Set<Path>> mentionsOf(String ending) {
        Map<String, Set<Path>> mentions = new HashMap<>();
        for (Path folder : allModules()) {
            for (Path path : project.glance(folder).files()) {
                String text = project.tree().find(path).map(SourceFile::text).orElse("");
                for (int at = text.indexOf(ending); at >= 0; at = text.indexOf(ending, at + 1)) {
                    int start = at;
                    while (start > Math.max(0, at - LONGEST_NAME) && "/\"}\n".indexOf(text.charAt(start - 1)) < 0) {
                        start--;
                    }
                    mentions.computeIfAbsent(text.substring(start, at + ending.length()), unused -> new TreeSet<>())
                            .add(folder);
                }
            }
        }
        return mentions;
    }
}
