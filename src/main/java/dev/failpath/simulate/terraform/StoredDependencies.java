package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.deploy.Instance;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The dependencies that the objects of a starting point were written with, by instance index. Terraform orders destroys by
 * these, since the configuration may have changed or be gone.
 */
final class StoredDependencies {
    private static final BitSet NONE = new BitSet();

    private final List<Instance> instances;

    /** The instances of each block, and the instances that name it. */
    private final Map<String, BitSet> members = new HashMap<>();

    private final Map<String, BitSet> dependents = new HashMap<>();
    private final Map<List<String>, BitSet> resolved = new HashMap<>();

    StoredDependencies(Deployment deployment) {
        instances = deployment.instances();
        for (int i = 0; i < instances.size() && !deployment.start().isNone(); i++) {
            members.computeIfAbsent(instances.get(i).objectAddress().path(), unused -> new BitSet())
                    .set(i);
            for (String path : instances.get(i).prior().dependencies()) {
                dependents.computeIfAbsent(path, unused -> new BitSet()).set(i);
            }
        }
    }

    /** The caller must not change the result. */
    BitSet dependenciesOf(int instance) {
        return resolved.computeIfAbsent(instances.get(instance).prior().dependencies(), paths -> {
            BitSet all = new BitSet();
            paths.forEach(path -> all.or(members.getOrDefault(path, NONE)));
            return all;
        });
    }

    /** The caller must not change the result. */
    BitSet dependentsOf(int instance) {
        return dependents.isEmpty()
                ? NONE
                : dependents.getOrDefault(
                        instances.get(instance).objectAddress().path(), NONE);
    }
}
