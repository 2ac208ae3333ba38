package dev.failpath.terraform.revision;

import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import java.nio.file.Path;
import java.util.Set;

/** What has changed since the configuration was last applied, as far as some evidence shows it. */
public interface Changes {
    /** For a run with no evidence. */
    Changes UNKNOWN = () -> new Comparison() {
        @Override
        public boolean hasChanged(Path file, ModuleNode user) {
            return false;
        }

        @Override
        public boolean hasChanged(Node holder, StepContent content) {
            return false;
        }

        @Override
        public boolean keeps(Node holder, Set<Node> triggers) {
            return false;
        }
    };

    /** Starts the questions about one module. One thread asks them, so that the answers can share their work. */
    Comparison compare();

    /** Each answer is true only if the evidence shows it. */
    interface Comparison {
        /** Whether a file, or a file in a folder, has other text than before. */
        boolean hasChanged(Path file, ModuleNode user);

        /** Whether a provisioner's argument has another value than before. */
        boolean hasChanged(Node holder, StepContent content);

        /** Whether a resource existed and is not replaced, given the objects that its triggers lead to. */
        boolean keeps(Node holder, Set<Node> triggers);
    }
}
