package dev.failpath.check.lint;

import dev.failpath.hcl.Body;
import dev.failpath.host.HostDeclaration;
import dev.failpath.project.ChainGroup;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.scope.InstancePresence;
import dev.failpath.terraform.script.ModuleHosts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Checks each environment of a module apart, so that none hides another, and names the environments of each finding. */
final class EnvironmentFindings {
    private EnvironmentFindings() {}

    /**
     * Returns the findings of every group. A fix edits text that all environments run, so a finding keeps only the fix that the
     * analysis of them all offers.
     *
     * @param together the analysis of all the groups' chains
     */
    static List<Finding> of(
            ModuleHosts together,
            List<ChainGroup> groups,
            Function<List<CallChain>, ModuleHosts> analyse,
            Function<ModuleHosts, List<Finding>> rules) {
        List<Finding> joint = rules.apply(together);
        if (groups.size() <= 1) {
            return groups.isEmpty() ? joint : named(joint, together, groups.get(0));
        }
        Map<FindingKey, Fix> fixes = new HashMap<>();
        joint.forEach(finding ->
                Optional.ofNullable(finding.fix()).ifPresent(fix -> fixes.putIfAbsent(FindingKey.of(finding), fix)));
        List<Finding> findings = new ArrayList<>();
        for (ChainGroup group : groups) {
            ModuleHosts apart = analyse.apply(group.chains());
            named(rules.apply(apart), apart, group)
                    .forEach(finding -> findings.add(finding.withFix(
                            Optional.ofNullable(finding.fix() == null ? null : fixes.get(FindingKey.of(finding))))));
        }
        return findings;
    }

    /** A resource with {@code count = 0} is checked all the same, but its findings do not hold in that environment. */
    private static List<Finding> named(List<Finding> findings, ModuleHosts analysis, ChainGroup group) {
        if (group.environments().isEmpty()) {
            return findings;
        }
        Map<String, Body> blocks = analysis.analysis().module().declarations();
        Map<String, Boolean> existing = new HashMap<>();
        Predicate<HostDeclaration> runs = host -> {
            Body block = blocks.get(host.address());
            return block == null
                    || existing.computeIfAbsent(
                            host.address(),
                            unused ->
                                    group.chains().stream().anyMatch(chain -> InstancePresence.mayExist(block, chain)));
        };
        return findings.stream()
                .map(finding ->
                        finding.hosts().isEmpty() || finding.hosts().stream().anyMatch(runs)
                                ? finding.inEnvironments(group.environments())
                                : finding)
                .toList();
    }
}
