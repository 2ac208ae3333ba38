package dev.failpath.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terragrunt.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The values for a root module's variables, in Terraform's order of precedence.
 *
 * @param problems the problems of the variable files in the module's folder
 */
record RootInputs(Map<String, Expr> values, List<FileProblem> problems) {

    /**
     * Reads the variable files that the configuration and then the command line name. The command line's may lie
     * outside the project. A faulty file stops the run.
     */
    static Map<String, Expr> readNamedFiles(ReadOptions options, Configuration configuration, FileTree tree) {
        Map<String, Expr> values = new HashMap<>();
        List<Path> configured = configuration.variableFiles().stream()
                .map(file -> tree.locate(file)
                        .filter(Files::isRegularFile)
                        .orElseThrow(() -> new UsageException("cannot read the variable file "
                                + tree.root().relativize(file) + ", which the configuration names")))
                .toList();
        for (Path named : Stream.concat(
                        configured.stream().map(options.workingFolder()::relativize), options.variableFiles().stream())
                .toList()) {
            try {
                Path path = options.workingFolder().resolve(named).toRealPath();
                SourceFile inProject = tree.find(path).orElse(null);
                addAll(
                        inProject != null
                                ? inProject
                                : new SourceFile(path, new String(Files.readAllBytes(path), UTF_8)),
                        values);
            } catch (IOException unreadable) {
                throw new UsageException("cannot read the variable file " + named);
            } catch (SyntaxException broken) {
                throw new UsageException(named + ":" + broken.problem().span().line() + ": "
                        + withoutQuotes(broken.problem()).message());
            }
        }
        return values;
    }

    static RootInputs of(ModuleConfig module, Map<String, Expr> fromNamedFiles, Map<String, String> fromFlags) {
        return of(module, List.of(module.folder()), List.of(), fromNamedFiles, fromFlags);
    }

    /** Reads the variable files that a module gets in a Terragrunt unit. The unit's inputs are not among the values. */
    static RootInputs of(
            ModuleConfig module, Unit unit, Map<String, Expr> fromNamedFiles, Map<String, String> fromFlags) {
        return of(module, List.of(module.folder(), unit.folder()), unit.variableFiles(), fromNamedFiles, fromFlags);
    }

    /** A file in a later folder takes the place of one with its name in an earlier folder. */
    private static RootInputs of(
            ModuleConfig module,
            List<Path> folders,
            List<Path> passed,
            Map<String, Expr> fromNamedFiles,
            Map<String, String> fromFlags) {
        RootInputs inputs = new RootInputs(new HashMap<>(), new ArrayList<>());
        Map<Path, Path> byName = new TreeMap<>();
        for (Path folder : folders) {
            try {
                module.tree().list(folder).forEach(file -> byName.put(file.getFileName(), file));
            } catch (UnreadableException unreadable) {
                inputs.problems.add(FileProblem.unread(folder, unreadable));
            }
        }
        automaticFiles(List.copyOf(byName.values())).forEach(file -> inputs.read(module, file));
        passed.forEach(file -> inputs.read(module, file));
        inputs.values.putAll(fromNamedFiles);
        module.topLevel().stream()
                .filter(block ->
                        block.type().equals("variable") && block.labels().size() == 1)
                .forEach(block -> {
                    String value = fromFlags.get(block.labels().get(0));
                    if (value != null) {
                        inputs.values.put(
                                block.labels().get(0),
                                fromFlag(block.labels().get(0), value, block.body(), block.header()));
                    }
                });
        return inputs;
    }

    static List<Path> automaticFiles(List<Path> entries) {
        return entries.stream()
                .filter(Engine::isAutomatic)
                .sorted(Comparator.comparing(
                        file -> file.getFileName().toString().contains(".auto.")))
                .toList();
    }

    private void read(ModuleConfig module, Path file) {
        try {
            addAll(module.tree().read(file), values);
        } catch (UnreadableException unreadable) {
            problems.add(FileProblem.unread(file, unreadable));
        } catch (SyntaxException broken) {
            problems.add(withoutQuotes(broken.problem()));
        }
    }

    /** Replaces a message that quotes the faulty value, because that may be part of a password. */
    static FileProblem withoutQuotes(FileProblem problem) {
        String written = problem.span().text().strip();
        return written.length() > 1 && problem.message().contains(written)
                ? new FileProblem(
                        problem.kind(),
                        problem.span(),
                        "This value is not valid HCL",
                        "Put a string in double quotes, and in it write `\\\\`, `\\\"`, `$${` and `%%{`.")
                : problem;
    }

    private static void addAll(SourceFile file, Map<String, Expr> values) {
        for (Attribute attribute : Hcl.parseFile(file, BlockShape.CONSTANTS).attributes()) {
            values.put(attribute.name(), attribute.value());
        }
    }

    /**
     * Reads the value of {@code --var}. As in Terraform it is HCL, unless the type is primitive or not given. Its place
     * is the variable's declaration.
     */
    private static Expr fromFlag(String name, String value, Body declaration, Span header) {
        Text text = Text.of(value, header);
        try {
            return declaration.value("type") instanceof Expr.Call
                            || Expr.keyword(declaration.value("type")).equals("any")
                    ? Hcl.parseExpression(text)
                    : new Expr.StringLiteral(text, header);
        } catch (SyntaxException broken) {
            throw new UsageException("the value of --var " + name + " is not valid HCL, which its type needs");
        }
    }
}
