package dev.failpath.terraform.provision;

import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.VariantScopes;
import java.util.List;

/**
 * What the analyses of one module's resources share, so that each script, local and part of the graph is worked out once.
 *
 * @param nodes the module's places in the tree of module calls
 * @param choices decides the unknown conditions of the current variant
 */
public record ModuleContext(
        List<ModuleNode> nodes,
        DependencyGraph graph,
        ScriptAnalyser analyser,
        Choices choices,
        VariantScopes scopes,
        StepArguments arguments,
        BootReadings boots) {}
