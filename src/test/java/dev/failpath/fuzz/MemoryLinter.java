package dev.failpath.fuzz;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Trace;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineDocuments;
import dev.failpath.harness.Templates;
import dev.failpath.harness.script.PipelineScripts;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.host.ScriptHost;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.HostVisitor;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.harness.PipelineRule;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.secret.Secrets;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.script.ModuleHosts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Shows files in memory to all the rules. The product's linter finds its files on disk, which is too slow for fuzzing. */
final class MemoryLinter {
    private final MemoryTree tree;
    private final List<Finding> findings = new ArrayList<>();

    MemoryLinter(Map<String, String> files) {
        tree = new MemoryTree(files);
    }

    /** Lints the module that {@code main.tf} makes. */
    List<Finding> module() {
        ModuleConfig module = ModuleLoader.load(
                tree,
                tree.root(),
                List.of(tree.root().resolve("main.tf")),
                Engine.TERRAFORM,
                CommandTable.builtIn(),
                ScriptBlocks.ALL);
        ModuleAnalysis analysis =
                ModuleAnalysis.of(module, List.of(new CallChain.Root(module, Map.of())), folder -> module);
        for (TerraformRule rule : Rules.ofKind(TerraformRule.class, Rules.ALL)) {
            rule.visitModule(module, findings::add);
            analysis.hosts().forEach(host -> rule.visitProvisioner(host, findings::add));
            if (!analysis.hosts().isEmpty()) {
                rule.visitAnalysis(analysis, findings::add);
            }
        }
        return finish(ModuleHosts.of(analysis).all(), module.problems());
    }

    List<Finding> folder(HostFormat format, String folder) {
        FoundHosts found = format.read(tree.root().resolve(folder), tree, CommandTable.builtIn());
        return finish(found.hosts(), found.problems());
    }

    List<Finding> pipelinesIn(String name, Consumer<Pipeline> alsoVisit) {
        PipelineDocuments documents = PipelineDocuments.inFile(tree.file(name));
        Templates templates = new Templates(documents.found());
        List<FileProblem> problems = new ArrayList<>(documents.problems());
        List<Pipeline> pipelines = new ArrayList<>();
        for (PipelineDocument document : documents.found()) {
            try {
                pipelines.add(Pipeline.of(document, templates, folder -> Optional.empty()));
            } catch (SyntaxException tooLarge) {
                problems.add(tooLarge.problem());
            }
        }
        for (PipelineRule rule : Rules.ofKind(PipelineRule.class, Rules.ALL)) {
            pipelines.forEach(pipeline -> rule.visitPipeline(pipeline, pipelines, findings::add));
        }
        pipelines.forEach(alsoVisit);
        PipelineScripts scripts = new PipelineScripts(pipelines, tree, CommandTable.builtIn());
        return finish(
                scripts.usesByFile(pipelines).values().stream()
                        .flatMap(uses -> scripts.hostsOf(uses, read -> {}).stream())
                        .filter(host -> !host.script().isRuntimeInput())
                        .toList(),
                problems);
    }

    private List<Finding> finish(List<? extends ScriptHost> hosts, List<FileProblem> problems) {
        for (Rule rule : Rules.ALL) {
            if (rule instanceof MetaRule meta) {
                problems.forEach(problem -> meta.visitProblem(problem, findings::add));
            }
            if (rule instanceof HostVisitor visitor) {
                hosts.forEach(host -> visitor.visitHost(host, findings::add));
            }
        }
        List<Text> scripts = hosts.stream()
                .flatMap(host -> host.trace().scripts().stream())
                .map(Trace.Script::text)
                .toList();
        for (SourceFile file : tree.files()) {
            if (Secrets.BUILT_IN.quote(file.whole()).length() != file.whole().length()) {
                throw new AssertionError("masking has moved the characters of " + file);
            }
            IgnoreComment.in(file, scripts, HostFiles::outlineOf);
        }
        return findings;
    }
}
