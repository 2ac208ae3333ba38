package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.source.FileTree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lends analysers to the units that include one file. An analyser remembers its passes, so a script that hundreds of units
 * run with the same words is interpreted once for each thread. They are kept with the included file, for one view of the project.
 */
final class SharedAnalysers {
    private final Deque<ScriptAnalyser> idle = new ArrayDeque<>();
    private @Nullable FileTree tree;

    private SharedAnalysers() {}

    static <T> T use(ConfigScope config, CommandTable commands, Function<ScriptAnalyser, T> work) {
        FileTree tree = config.context().tree();
        SharedAnalysers shared = tree.find(config.layers().get(0).file())
                .map(file -> file.parsed(SharedAnalysers.class, unused -> new SharedAnalysers()))
                .orElseGet(SharedAnalysers::new);
        ScriptAnalyser analyser = shared.take(tree).orElseGet(() -> new ScriptAnalyser(commands));
        T result = work.apply(analyser);
        shared.giveBack(analyser, tree);
        return result;
    }

    /** A pass holds spans, which are stale in a view where a fix has edited their file. */
    private synchronized Optional<ScriptAnalyser> take(FileTree view) {
        if (tree != view) {
            idle.clear();
            tree = view;
        }
        return Optional.ofNullable(idle.poll());
    }

    private synchronized void giveBack(ScriptAnalyser analyser, FileTree view) {
        if (tree == view) {
            idle.push(analyser);
        }
    }
}
