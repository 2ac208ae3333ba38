package dev.failpath.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.Samples;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Hcl;
import dev.failpath.packer.PackerFormat;
import dev.failpath.rule.Finding;
import dev.failpath.shell.Shell;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Workers;
import dev.failpath.terragrunt.TerragruntFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What must hold for any text. {@code bin/fuzz} searches for a text that breaks it, and the property tests sample it. */
public enum FuzzTarget {
    HCL,
    SHELL,
    EVALUATOR,
    INTERPRETER,
    PLAN,
    CLOUD_INIT,
    HOSTS,
    PIPELINE;

    static final Path SEEDS = Samples.FIXTURES.resolve("fuzz-seeds");

    /** Splits an input into two files, so that one can include or run the other. */
    private static final String NEXT_FILE = "\n#---\n";

    private static final String WITH_LOCAL = """
            variable "u" {}
            locals {
              a = %s
            }
            resource "terraform_data" "step" {
              provisioner "local-exec" {
                command = "echo ${jsonencode(local.a)}"
              }
            }
            """;

    private static final String WITH_USER_DATA = """
            variable "u" {}
            locals {
              first = %s
            }
            data "cloudinit_config" "parts" {
              part {
                content = local.first
              }
              part {
                content_type = "text/cloud-config"
                content      = file("second")
              }
            }
            resource "aws_instance" "machine" {
              user_data = %s
            }
            """;

    /** Jazzer calls this first. It instruments each class as it is loaded, which would otherwise count as a hang of the first input. */
    public static void fuzzerInitialize() {
        FuzzTarget target = of(System.getProperty("failpath.fuzz"));
        target.accept("");
        target.seeds().forEach(target::accept);
    }

    /** Jazzer's entry. */
    public static void fuzzerTestOneInput(byte[] input) {
        of(System.getProperty("failpath.fuzz")).accept(input);
    }

    /** Returns the target that a name such as {@code cloud-init} or {@code cloud-init-empty-part} starts with. */
    static FuzzTarget of(String name) {
        String constant = name.toUpperCase(Locale.ROOT).replace('-', '_');
        return Stream.of(values())
                .filter(target -> constant.startsWith(target.name()))
                .findFirst()
                .orElseThrow();
    }

    List<String> seeds() {
        return Samples.list(SEEDS).stream()
                .filter(file ->
                        Files.isRegularFile(file) && of(file.getFileName().toString()) == this)
                .map(Samples::read)
                .toList();
    }

    List<Finding> accept(String text) {
        return accept(text.getBytes(UTF_8));
    }

    /** Returns the findings. It runs on a pooled worker, since starting a thread with a large stack costs more than most inputs. */
    List<Finding> accept(byte[] input) {
        List<Finding> findings = Workers.map(List.of(input), this::lint).get(0);
        findings.forEach(FuzzTarget::requireInside);
        return findings;
    }

    private List<Finding> lint(byte[] input) {
        String text = new String(input, UTF_8);
        String[] files = text.split(NEXT_FILE, 2);
        String second = files.length > 1 ? files[1] : "";
        return switch (this) {
            case HCL -> {
                parses(() ->
                        Hcl.parseFile(new SourceFile(MemoryTree.ROOT.resolve("main.tf"), text), BlockShape.CONSTANTS));
                parses(() -> Hcl.parseTemplate(Samples.text(text)));
                yield new MemoryLinter(Map.of("main.tf", text)).module();
            }
            case SHELL -> {
                parses(() -> Shell.parse(Samples.text(text)));
                yield List.of();
            }
            case EVALUATOR -> new MemoryLinter(Map.of("main.tf", WITH_LOCAL.formatted(text))).module();
            case INTERPRETER -> new MemoryLinter(Map.of("main.tf", Samples.remoteScript(), "step.sh", text)).module();
            case PLAN -> PlannedModule.accept(input);
            case CLOUD_INIT -> lintUserData(files[0], second);
            case HOSTS -> lintHosts(files[0], second);
            case PIPELINE ->
                new MemoryLinter(Map.of("release.yaml", files[0], "step.sh", second))
                        .pipelinesIn("release.yaml", Surveys::of);
        };
    }

    /** A text that uses {@code u} is a template, in which that value is unknown. */
    private static List<Finding> lintUserData(String first, String second) {
        String module = WITH_USER_DATA.formatted(
                first.contains("${u}") ? "templatefile(\"first\", { u = var.u })" : "file(\"first\")",
                second.isEmpty() ? "local.first" : "data.cloudinit_config.parts.rendered");
        return new MemoryLinter(Map.of("main.tf", module, "first", first, "second", second)).module();
    }

    /** A block that only one format has names the format. The second file is a script, or what a Terragrunt unit includes. */
    private static List<Finding> lintHosts(String first, String second) {
        if (first.contains("resource \"")) {
            return new MemoryLinter(Map.of("main.tf", first, "step.sh", second)).module();
        }
        boolean isJson = first.startsWith("{");
        return first.contains("build")
                ? new MemoryLinter(Map.of(isJson ? "image.pkr.json" : "image.pkr.hcl", first, "step.sh", second))
                        .folder(new PackerFormat(), "")
                : new MemoryLinter(Map.of(
                                isJson ? "unit/terragrunt.hcl.json" : "unit/terragrunt.hcl", first, "root.hcl", second))
                        .folder(new TerragruntFormat(), "unit");
    }

    private static void parses(Runnable parser) {
        try {
            parser.run();
        } catch (SyntaxException broken) {
            requireInside(broken.problem().span());
        }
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
}
