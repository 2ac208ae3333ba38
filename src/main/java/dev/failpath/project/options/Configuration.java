package dev.failpath.project.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.command.CommandTable;
import dev.failpath.host.HostKind;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.BootArguments;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.yaml.Expect;
import dev.failpath.yaml.Yaml;
import dev.failpath.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's {@code .failpath.yaml} or {@code .failpath.yml}.
 *
 * @param levels the levels under {@code rules}, by rule id
 * @param overrides these win over {@code levels}, and a later one over an earlier one
 * @param variableFiles resolved against the project root, as the baseline is
 */
public record Configuration(
        Map<String, Level> levels,
        List<LevelOverride> overrides,
        PathPatterns excluded,
        @Nullable Engine engine,
        List<Path> variableFiles,
        ConfiguredEnvironments environments,
        @Nullable Path baseline,
        CommandTable commands,
        ScriptBlocks scriptBlocks) {
    public static final String FILE_NAME = ".failpath.yaml";
    public static final List<String> KEYS = List.of(
            "version",
            "rules",
            "exclude",
            "overrides",
            "engine",
            "var-files",
            "environments",
            "baseline",
            "hosts",
            "boot-scripts",
            "commands");

    private static final String OTHER_FILE_NAME = ".failpath.yml";

    /** A rule's level, as the configuration sets it. */
    public enum Level {
        ERROR,
        WARNING,
        NOTE,
        OFF;

        private static final List<String> LABELS = List.of("error", "warning", "note", "off");
    }

    /** One entry of {@code overrides}: the levels of some rules, by their ids, in the matching paths. */
    public record LevelOverride(PathPatterns paths, Map<String, Level> levels) {}

    /**
     * Reads the project's configuration. For a faulty one it throws {@link UsageException}, with the line of the first
     * error.
     */
    public static Configuration of(FileTree tree, ReadOptions options) {
        SourceFile file = read(tree, options);
        try {
            List<Yaml> documents =
                    file.text().isEmpty() ? List.of() : YamlReader.documentsOf(Text.written(file.whole()));
            if (documents.size() > 1) {
                throw new SyntaxException(documents.get(1).span(), "the configuration is one YAML document", "");
            }
            return of(documents.isEmpty() ? new Yaml.Absent(file.whole()) : documents.get(0), tree, options.ruleIds());
        } catch (SyntaxException broken) {
            FileProblem problem = broken.problem();
            throw new UsageException(options.workingFolder().relativize(file.path()) + ":"
                    + problem.span().line() + ": "
                    + (problem.reason().isEmpty() ? problem.message() : "This file " + problem.reason())
                    + (problem.help().isEmpty() ? "" : ". " + problem.help()));
        }
    }

    /** Reads the file of {@code --config}, which may lie anywhere, or else the project's own. */
    private static SourceFile read(FileTree tree, ReadOptions options) {
        Path path = options.configuration() != null
                ? options.workingFolder().resolve(options.configuration())
                : ownFile(tree.root(), options);
        try {
            return options.configuration() != null
                    ? new SourceFile(path, new String(Files.readAllBytes(path), UTF_8))
                    : tree.read(path);
        } catch (IOException unreadable) {
            throw new UsageException("cannot read the configuration " + options.configuration() + ": "
                    + AtomicFiles.reasonOf(unreadable));
        } catch (UnreadableException unreadable) {
            if (unreadable.isMissing()) {
                return new SourceFile(path, "");
            }
            throw new UsageException(path.getFileName() + " " + unreadable.reason());
        }
    }

    /** Returns the project's own configuration file, if it has one. */
    public static Optional<Path> fileIn(Path root) {
        return Stream.of(FILE_NAME, OTHER_FILE_NAME)
                .map(root::resolve)
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst();
    }

    /** If a project has both names, {@code .failpath.yaml} is read, with a warning about the other. */
    private static Path ownFile(Path root, ReadOptions options) {
        Path usual = root.resolve(FILE_NAME);
        Path other = root.resolve(OTHER_FILE_NAME);
        if (!Files.exists(usual, LinkOption.NOFOLLOW_LINKS)) {
            return other;
        }
        if (Files.exists(other, LinkOption.NOFOLLOW_LINKS)) {
            options.warnings()
                    .accept(options.workingFolder().relativize(other) + " is not read, because " + FILE_NAME
                            + " stands beside it; keep one of the two");
        }
        return usual;
    }

    private static Configuration of(Yaml root, FileTree tree, List<String> ruleIds) {
        Path folder = tree.root();
        Yaml version = root.get("version");
        if (version.isPresent() && !version.text().equals("1")) {
            throw new SyntaxException(
                    version.span(), "this failpath reads `version: 1`; a later one needs a later failpath", "");
        }
        Expect.keys(root, KEYS, "key");
        Map<String, Level> levels = levelsIn(root.get("rules"), ruleIds);
        List<LevelOverride> overrides = new ArrayList<>();
        for (Yaml override : Expect.list(root.get("overrides"), "overrides")) {
            Expect.keys(override, List.of("paths", "rules"), "key");
            if (Expect.list(override.get("paths"), "paths").isEmpty()) {
                throw new SyntaxException(override.span(), "an override needs `paths`", "");
            }
            overrides.add(new LevelOverride(
                    new PathPatterns(folder, override.get("paths").items()), levelsIn(override.get("rules"), ruleIds)));
        }
        Yaml engine = root.get("engine");
        Yaml baseline = root.get("baseline");
        return new Configuration(
                levels,
                overrides,
                new PathPatterns(folder, Expect.list(root.get("exclude"), "exclude")),
                engine.isPresent() ? Engine.ofLabel(Expect.oneOf(engine, "engine", Engine.labels())) : null,
                Expect.list(root.get("var-files"), "var-files").stream()
                        .map(name -> pathIn(folder, name, "var-files"))
                        .toList(),
                ConfiguredEnvironments.of(root.get("environments"), tree),
                baseline.isPresent() ? pathIn(folder, baseline, "baseline") : null,
                Expect.mapping(root.get("commands")).isEmpty()
                        ? CommandTable.builtIn()
                        : CommandTable.with(root.get("commands")),
                new ScriptBlocks(hostKindsIn(root.get("hosts")), BootArguments.with(root.get("boot-scripts"))));
    }

    private static Set<HostKind> hostKindsIn(Yaml hosts) {
        Set<HostKind> kinds = new LinkedHashSet<>(List.of(HostKind.values()));
        Expect.keys(
                hosts,
                kinds.stream()
                        .filter(kind -> kind != HostKind.PROVISIONER)
                        .map(HostKind::label)
                        .toList(),
                "kind of host");
        kinds.removeIf(kind -> hosts.entries().containsKey(kind.label())
                && Expect.oneOf(hosts.get(kind.label()), kind.label(), List.of("on", "off"))
                        .equals("off"));
        return kinds;
    }

    public boolean checks(HostKind kind) {
        return scriptBlocks.kinds().contains(kind);
    }

    private static Map<String, Level> levelsIn(Yaml rules, List<String> ruleIds) {
        Expect.keys(rules, ruleIds, "rule");
        Map<String, Level> levels = new HashMap<>();
        rules.entries()
                .forEach((id, entry) -> levels.put(
                        id,
                        Level.valueOf(
                                Expect.oneOf(entry.value(), id, Level.LABELS).toUpperCase(Locale.ROOT))));
        return levels;
    }

    private static Path pathIn(Path root, Yaml name, String key) {
        Path path = root.resolve(Expect.scalar(name, key)).normalize();
        if (!path.startsWith(root) || path.equals(root)) {
            throw new SyntaxException(name.span(), "`" + key + "` must name a file inside the project", "");
        }
        return path;
    }
}
