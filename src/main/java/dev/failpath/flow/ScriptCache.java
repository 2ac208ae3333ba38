package dev.failpath.flow;

import dev.failpath.shell.Bashism;
import dev.failpath.shell.Node;
import dev.failpath.shell.Shell;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses each script once, however many paths and provisioners run it. */
final class ScriptCache {
    private final Map<Text, Node> trees = new HashMap<>();
    private final Map<Text, List<Bashism>> bashisms = new HashMap<>();

    Node parse(Text script) {
        return trees.computeIfAbsent(script, Shell::parse);
    }

    List<Bashism> bashisms(Text script) {
        return bashisms.computeIfAbsent(script, Shell::bashisms);
    }
}
