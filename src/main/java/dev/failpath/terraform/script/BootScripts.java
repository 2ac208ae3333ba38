package dev.failpath.terraform.script;

import dev.failpath.eval.variant.Choices;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDefect;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.StatedHost;
import dev.failpath.source.Crash;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.scope.EnablingConditions;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.userdata.BootReader;
import dev.failpath.terraform.userdata.OutputScopes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the hosts of a module's boot scripts. An argument has one host for what runs once, and one for what runs on every boot. */
final class BootScripts {
    private final ModuleAnalysis analysis;
    private final Choices choices = Choices.unencoded();
    private final OutputScopes scopes;

    private BootScripts(ModuleAnalysis analysis) {
        this.analysis = analysis;
        this.scopes = new OutputScopes(choices, analysis.filesRead()::add, Set.of());
    }

    static List<ScriptHost> in(ModuleAnalysis analysis) {
        BootScripts scripts = new BootScripts(analysis);
        Map<String, BootPolicy.Waiter> waiters = BootPolicy.waitersIn(analysis);
        List<ScriptHost> hosts = new ArrayList<>();
        for (Resource resource : analysis.module().resources()) {
            hosts.addAll(Crash.attributedTo(
                    resource.block().header().file().path(),
                    () -> scripts.hostsOf(resource, waiters.get(resource.address()))));
        }
        return hosts;
    }

    private List<ScriptHost> hostsOf(Resource resource, BootPolicy.@Nullable Waiter waiter) {
        List<ScriptHost> hosts = new ArrayList<>();
        for (BootSite site : analysis.module().scriptBlocks().boot().sitesIn(resource)) {
            BootVariants variants = explore(resource, site);
            BootPolicy policy = new BootPolicy(resource, site, waiter);
            Span header = site.name();
            for (boolean isRepeated : List.of(false, true)) {
                List<HostDefect> defects = variants.isMain(isRepeated) ? variants.defects(policy) : List.of();
                ScriptAnalysis found = variants.analysis(isRepeated);
                if (!variants.scripts(isRepeated).isEmpty()
                        || !defects.isEmpty()
                        || !found.trace().unread().isEmpty()) {
                    FailurePolicy failures = policy.ofFailures();
                    hosts.add(new StatedHost(
                            new DeclaredHost(
                                    HostKind.BOOT,
                                    "boot script",
                                    resource.address(),
                                    hosts.size() + 1,
                                    header,
                                    site.span(),
                                    List.of(site.span()),
                                    List.of(site.name())),
                            resource.block().header(),
                            found,
                            failures,
                            policy.ofReruns(isRepeated),
                            new BootEditor(variants.scripts(isRepeated), variants.writtenScripts()),
                            false,
                            Stream.concat(
                                            defects.stream(),
                                            new BootChecks(
                                                            site,
                                                            variants,
                                                            found.trace(),
                                                            failures,
                                                            analysis.module().commands())
                                                    .defects(isRepeated).stream())
                                    .toList(),
                            policy.editEffect()));
                    // No two hosts may share a header.
                    header = new Span(header.file(), header.start(), header.end() + 1);
                }
            }
        }
        return hosts;
    }

    /** Reads the argument again for as long as that shows further modules which render it. */
    private BootVariants explore(Resource resource, BootSite site) {
        BootVariants variants = explore(resource, site, scopes);
        Set<String> calls = new HashSet<>();
        while (calls.addAll(variants.calls())) {
            variants = explore(resource, site, new OutputScopes(choices, analysis.filesRead()::add, calls));
        }
        return variants;
    }

    private BootVariants explore(Resource resource, BootSite site, OutputScopes modules) {
        BootVariants variants = new BootVariants(site, analysis.context().analyser());
        BootReader reader = new BootReader(site, analysis.module().commands());
        for (ModuleNode node : analysis.context().nodes()) {
            InstanceScope instance = InstanceScope.chosen(resource.body(), modules.of(node));
            variants.explore(choices, () -> {
                EnablingConditions.require(resource.body(), instance.module(), choices);
                return reader.read(instance);
            });
        }
        return variants;
    }
}
