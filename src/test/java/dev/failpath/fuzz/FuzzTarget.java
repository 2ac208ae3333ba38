package dev.failpath.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Hcl;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.meta.MetaRule;
import dev.failpath.rule.script.ScriptRule;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Shell;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What must hold for any text. {@code bin/fuzz} searches for a text that breaks it, and the property tests sample it. */
public enum FuzzTarget {
    HCL(text -> {
        parses(() -> Hcl.parseFile(file("main.tf", text), BlockShape.CONSTANTS));
        parses(() -> Hcl.parseTemplate(Samples.text(text)));
        lint(Map.of("main.tf", text));
    }),
    SHELL(text -> parses(() -> Shell.parse(Samples.text(text)))),
    EVALUATOR(text -> lint(Map.of("main.tf", """
        variable "u" {}
        locals {
          a = %s
        }
        resource "terraform_data" "step" {
          provisioner "local-exec" {
            command = "echo ${jsonencode(local.a)}"
          }
        }
        """.formatted(text)))),
    INTERPRETER(text -> lint(Map.of("main.tf", Samples.remoteScript(), "step.sh", text)));

    private static final Path ROOT = Path.of("/project");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Consumer<String> check;

    FuzzTarget(Consumer<String> check) {
        this.check = check;
    }

    /** Jazzer's entry. */
    public static void fuzzerTestOneInput(byte[] input) {
        valueOf(System.getProperty("failpath.fuzz").toUpperCase(Locale.ROOT)).accept(new String(input, UTF_8));
    }

    void accept(String text) {
        Workers.call(() -> {
            check.accept(text);
            return this;
        });
    }

    private static void parses(Runnable parser) {
        try {
            parser.run();
        } catch (SyntaxException broken) {
            requireInside(broken.problem().span());
        }
    }

    private static void lint(Map<String, String> files) {
        ModuleConfig module = ModuleLoader.load(
                new Memory(files),
                ROOT,
                List.of(ROOT.resolve("main.tf")),
                Engine.TERRAFORM,
                CommandTable.builtIn(),
                ScriptBlocks.ALL);
        ModuleAnalysis analysis =
                ModuleAnalysis.of(module, List.of(new CallChain.Root(module, Map.of())), folder -> module);
        for (MetaRule rule : Rules.ofKind(MetaRule.class, Rules.ALL)) {
            module.problems().forEach(problem -> rule.visitProblem(problem, FuzzTarget::requireInside));
        }
        for (TerraformRule rule : Rules.ofKind(TerraformRule.class, Rules.ALL)) {
            rule.visitModule(module, FuzzTarget::requireInside);
            analysis.hosts().forEach(host -> rule.visitProvisioner(host, FuzzTarget::requireInside));
        }
        for (ScriptRule rule : Rules.ofKind(ScriptRule.class, Rules.ALL)) {
            analysis.hosts().forEach(host -> rule.visitHost(host, FuzzTarget::requireInside));
        }
        files.forEach((name, text) -> {
            Span whole = file(name, text).whole();
            if (Secrets.BUILT_IN.quote(whole).length() != whole.length()) {
                throw new AssertionError("masking has moved the characters of " + name);
            }
            IgnoreComment.in(
                    whole.file(),
                    analysis.hosts().stream()
                            .flatMap(host -> host.trace().scripts().stream())
                            .map(Trace.Script::text)
                            .toList(),
                    HostFiles::outlineOf);
        });
    }

    private static void requireInside(Finding finding) {
        requireInside(finding.span());
        Stream.concat(finding.path().stream(), finding.related().stream()).forEach(note -> requireInside(note.span()));
        if (finding.fix() != null) {
            finding.fix().edits().forEach(edit -> requireInside(edit.span()));
        }
    }

    private static void requireInside(Span span) {
        if (span.start() < 0
                || span.start() > span.end()
                || span.end() > span.file().text().length()) {
            throw new AssertionError(span.start() + ".." + span.end() + " is not in " + span.file());
        }
    }

    private static SourceFile file(String name, String text) {
        return new SourceFile(ROOT.resolve(name), text);
    }

    private record Memory(Map<String, String> files) implements FileTree {
        @Override
        public Path root() {
            return ROOT;
        }

        @Override
        public SourceFile read(Path path) throws UnreadableException {
            String name = ROOT.relativize(locate(path).orElseThrow(UnreadableException::missing))
                    .toString();
            return file(name, files.get(name));
        }

        @Override
        public Optional<Path> locate(Path path) {
            return list(ROOT).stream().filter(path.normalize()::equals).findFirst();
        }

        @Override
        public List<Path> list(Path folder) {
            return files.keySet().stream().sorted().map(ROOT::resolve).toList();
        }
    }
}
