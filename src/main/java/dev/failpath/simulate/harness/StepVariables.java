package dev.failpath.simulate.harness;

import dev.failpath.harness.Stack;
import dev.failpath.harness.VarFile;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Reference;
import dev.failpath.project.Project;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Hole;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a module the values of the {@code varFiles} of the step that applies it. */
record StepVariables(Project project, ReadOptions options, ScenarioRequest request) {
    /**
     * Returns the module as a root. As in Terraform, a later file beats an earlier one, and all beat {@code terraform.tfvars}.
     * What the user sets on the command line beats them. A file that cannot be read gets a note.
     */
    CallChain.Root rootOf(Stack stack, ModuleConfig module, List<String> notes) {
        Map<String, Expr> given = project.asRoot(module.folder()).inputs();
        Map<String, Expr> inputs = new HashMap<>(given);
        for (VarFile file : stack.varFiles()) {
            Optional<Map<String, Expr>> values = valuesOf(file, module);
            values.ifPresent(inputs::putAll);
            if (values.isEmpty()) {
                notes.add(
                        "The variable file at " + request.locationOf(file.span())
                                + " is not known or cannot be read, and is taken to set nothing; --var and --var-file set variables.");
            }
        }
        given.forEach((name, value) -> {
            if (isFromCommandLine(name, value)) {
                inputs.put(name, value);
            }
        });
        return new CallChain.Root(module, inputs);
    }

    private boolean isFromCommandLine(String name, Expr value) {
        return options.variables().containsKey(name)
                || options.variableFiles().stream()
                        .anyMatch(file -> isSameFile(
                                options.workingFolder().resolve(file),
                                value.span().file().path()));
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException gone) {
            return false;
        }
    }

    private Optional<Map<String, Expr>> valuesOf(VarFile file, ModuleConfig module) {
        try {
            if (file instanceof VarFile.Inline inline) {
                return valuesOf(inline);
            }
            return file instanceof VarFile.Remote remote
                    ? find(remote.path(), module).map(StepVariables::valuesOf)
                    : Optional.empty();
        } catch (SyntaxException | InvalidPathException unreadable) {
            return Optional.empty();
        }
    }

    /** A path starts at the root of its repository, which may be any folder from the project root down to the module. */
    private Optional<SourceFile> find(String path, ModuleConfig module) {
        List<Path> starts = new ArrayList<>(Stream.iterate(
                        module.folder(), folder -> folder != null && folder.startsWith(project.root()), Path::getParent)
                .toList());
        Collections.reverse(starts);
        return starts.stream()
                .flatMap(start -> project
                        .tree()
                        .find(start.resolve(path.replaceFirst("^/+", "")).normalize())
                        .stream())
                .findFirst();
    }

    private static Map<String, Expr> valuesOf(SourceFile file) {
        Map<String, Expr> values = new HashMap<>();
        Hcl.parseFile(file, BlockShape.CONSTANTS)
                .attributes()
                .forEach(each -> values.put(each.name(), known(each.name(), each.value())));
        return values;
    }

    /** The lines of a variable file are an object once they stand in braces, and its JSON form is one already. */
    private static Optional<Map<String, Expr>> valuesOf(VarFile.Inline file) {
        String content = file.content().strip();
        Expr parsed =
                Hcl.parseExpression(Text.of(content.startsWith("{") ? content : "{\n" + content + "\n}", file.span()));
        if (!(parsed instanceof Expr.ObjectLiteral object)) {
            return Optional.empty();
        }
        Map<String, Expr> values = new HashMap<>();
        object.entries()
                .forEach(entry ->
                        values.put(Expr.keyword(entry.key()), known(Expr.keyword(entry.key()), entry.value())));
        return Optional.of(values);
    }

    /** Returns the value itself, or an unknown one if Harness fills in a part of it. The default no longer holds then. */
    private static Expr known(String name, Expr value) {
        List<Expr> parts = new ArrayList<>();
        Reference.forEachPart(value, parts::add);
        boolean isUnknown = !Reference.in(value).isEmpty()
                || parts.stream()
                        .anyMatch(part -> part instanceof Expr.StringLiteral string
                                && (string.text().chars().contains(VarFile.UNKNOWN)
                                        || string.text().chars().contains("<+")));
        return isUnknown
                ? new Expr.StringLiteral(Text.of(Hole.named("var." + name), value.span()), value.span())
                : value;
    }
}
