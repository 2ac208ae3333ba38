package dev.failpath.terragrunt;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Body;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.Limit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What the files of one unit share while they are evaluated under one assumption. It serves one thread at a time. */
final class UnitContext {
    private static final int DEEPEST_READ = 16;

    private final FileTree tree;
    private final Path folder;
    private final Assumption assumption;
    private final Map<Path, Optional<ConfigScope>> configs = new LinkedHashMap<>();
    private final Set<Path> parsed = new HashSet<>();
    private final Set<Path> read = new HashSet<>();
    private final Set<FileProblem> problems = new LinkedHashSet<>();
    private int depth;

    UnitContext(FileTree tree, Path folder, Assumption assumption) {
        this.tree = tree;
        this.folder = folder;
        this.assumption = assumption;
    }

    FileTree tree() {
        return tree;
    }

    /** The unit's own folder. */
    Path folder() {
        return folder;
    }

    Assumption assumption() {
        return assumption;
    }

    AbsolutePaths paths() {
        return new AbsolutePaths(tree.root());
    }

    /** Opens the unit's own file, or one that {@code read_terragrunt_config} names, with its includes. Empty if it does not parse. */
    Optional<ConfigScope> open(Path file) {
        Optional<ConfigScope> config = configs.get(file);
        if (config == null) {
            config = parse(file).map(body -> new ConfigScope(this, file, body, null));
            configs.put(file, config);
            config.ifPresent(ConfigScope::resolveIncludes);
        }
        return config;
    }

    /** The configurations that have been opened so far, in that order. */
    List<ConfigScope> opened() {
        return configs.values().stream().flatMap(Optional::stream).toList();
    }

    /** Evaluates another configuration. Past the limit on nesting, the result is unknown. */
    Value nested(Supplier<Value> evaluation) {
        if (depth >= DEEPEST_READ) {
            throw EvalException.past(
                    new Limit("configurations read each other deeper than the limit of " + DEEPEST_READ + " levels"));
        }
        depth++;
        try {
            return evaluation.get();
        } finally {
            depth--;
        }
    }

    /** Returns empty, and notes the problem, for a file that cannot be read or parsed. */
    Optional<Body> parse(Path path) {
        try {
            SourceFile file = tree.read(path);
            parsed.add(file.path());
            return Optional.of(ConfigFiles.parse(file));
        } catch (UnreadableException unreadable) {
            problems.add(FileProblem.unread(path, unreadable));
        } catch (SyntaxException broken) {
            problems.add(broken.problem());
        }
        return Optional.empty();
    }

    void noteRead(Path file) {
        read.add(file);
    }

    /** Returns the hosts, with the files and problems that have been met so far. */
    FoundHosts found(List<ScriptHost> hosts) {
        return new FoundHosts(hosts, Set.copyOf(parsed), Set.copyOf(read), List.copyOf(problems));
    }
}
