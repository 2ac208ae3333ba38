package dev.failpath.terraform.script;

import dev.failpath.flow.ScriptedStep;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.host.ArgumentListEditor;
import dev.failpath.host.ArgumentLists;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostDefect;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.ScriptRuns;
import dev.failpath.host.StatedHost;
import dev.failpath.source.Lazy;
import dev.failpath.source.Note;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.latent.ProgramPaths;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ModuleContext;
import dev.failpath.terraform.provision.UpstreamUploads;
import dev.failpath.terraform.scope.EnablingConditions;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the program of a {@link ProgramBlock} does, over all its instances and variants.
 *
 * @param commandLines the words of each variant that was interpreted
 * @param defects the faults in those words, and the scripts that are missing or cannot be run
 */
record ProgramAnalysis(
        ProgramBlock block, ScriptAnalysis scripts, List<List<Text>> commandLines, List<HostDefect> defects) {
    /** With {@code runsAgain}, a later run finds what this one leaves. {@code failure} says what follows when it fails. */
    static ProgramAnalysis of(
            ProgramBlock block, ModuleAnalysis module, ProgramPaths paths, boolean runsAgain, Note failure) {
        ModuleContext context = module.context();
        ScriptRuns runs = new ScriptRuns(context.analyser(), 1);
        List<List<Text>> commandLines = new ArrayList<>();
        Set<HostDefect> defects = new LinkedHashSet<>();
        for (ModuleNode node : context.nodes()) {
            ModuleScope scope = context.scopes().of(node.chain());
            ProgramInstance instance = new ProgramInstance(
                    block,
                    InstanceScope.chosen(block.body(), scope),
                    new Lazy<>(
                            () -> UpstreamUploads.of(new DependencyGraph.Node(node, block.address()), scope, context)));
            runs.explore(context.choices(), () -> {
                EnablingConditions.require(block.body(), scope, context.choices());
                List<Text> words = instance.words();
                Optional<HostDefect> defect =
                        ArgumentLists.defectOf(words, module.module().commands(), failure);
                defect.ifPresent(defects::add);
                // A faulty list starts something other than what its author meant, so only its defect is reported.
                if (defect.isEmpty()
                        && runs.run(List.of(new ScriptedStep(
                                instance.actions(), new ScriptedStep.Machine("", !runsAgain), false)))) {
                    commandLines.add(words);
                }
            });
        }
        ScriptAnalysis scripts = runs.completeAnalysisOf(0, false, block.block().header());
        defects.addAll(paths.defectsOf(block, scripts.trace(), failure));
        return new ProgramAnalysis(block, scripts, commandLines, List.copyOf(defects));
    }

    ScriptHost asHost(String kind, FailurePolicy policy, RerunPolicy rerun, String editEffect) {
        Block written = block.block();
        List<Attribute> arguments = block.arguments().attributes();
        HostDeclaration declaration = new DeclaredHost(
                block.kind(),
                kind,
                block.address(),
                1,
                written.header(),
                written.span(),
                arguments.stream().map(Attribute::span).toList(),
                block.commandLine().stream().map(Attribute::nameSpan).toList());
        return new StatedHost(
                declaration, written.header(), scripts, policy, rerun, editorOf(block), false, defects, editEffect);
    }

    private static ScriptEditor editorOf(ProgramBlock block) {
        return new ArgumentListEditor(
                block.commandLine().stream()
                        .flatMap(argument -> argument.value() instanceof Expr.Tuple list
                                ? list.items().stream()
                                : Stream.of(argument.value()))
                        .toList(),
                Optional.ofNullable(block.arguments().value("stdin")),
                "Run it under bash: put `\"bash\"` in place of `\"sh\"` in "
                        + (block.isExternal() ? "`program`." : "`command`."));
    }
}
