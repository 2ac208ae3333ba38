package dev.failpath.terraform.deploy;

import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.prior.StartingPoint;
import java.util.List;
import java.util.Map;

/**
 * All the objects that a root module makes, and the dependency graph between them.
 *
 * @param instances in an order in which each comes after the instances that it depends on
 * @param moves the old and new addresses of what was moved
 * @param assumptions what had to be taken for granted, in sentences
 */
public record Deployment(
        List<Vertex> vertices,
        List<Instance> instances,
        List<ModuleConfig> modules,
        Map<String, String> moves,
        List<String> assumptions,
        StartingPoint start) {
    /**
     * Expands a root module, and adds the objects that only the starting point has. Throws {@link InvalidDeploymentException}
     * for a cycle, or past a limit.
     */
    public static Deployment of(ModuleNode root, StartingPoint start) {
        return DeploymentBuilder.build(root, start);
    }

    public Engine engine() {
        return modules.get(0).engine();
    }
}
