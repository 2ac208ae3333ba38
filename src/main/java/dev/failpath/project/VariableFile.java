package dev.failpath.project;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ProviderData;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A variable file that Terraform does not load by itself, judged as input for the module that it belongs to. */
sealed interface VariableFile {

    Pattern ASSIGNMENT = Pattern.compile("(?m)^[ \\t{]*+\"?([\\w-]++)\"?[ \\t]*+[=:]");

    /** Input for {@code -var-file}. The values are those of the variables that the module declares. */
    record Input(Map<String, Expr> values) implements VariableFile {}

    /** A file that seems to be meant for the module, but cannot be read or parsed. */
    record Broken(FileProblem problem) implements VariableFile {}

    /** A file that is no input for this module, such as one for {@code -backend-config}. */
    record Unrelated() implements VariableFile {}

    static VariableFile read(Path path, ModuleConfig module) {
        try {
            return parse(module.tree().read(path), module);
        } catch (UnreadableException unreadable) {
            return unreadable.remedy() != null ? new Broken(FileProblem.unread(path, unreadable)) : new Unrelated();
        }
    }

    /**
     * Reads a file that the configuration gives to an environment. It may set nothing, and its faults are reported. Only a
     * backend's settings, which {@code env/*.tfvars} may match too, are unrelated.
     */
    static VariableFile readConfigured(Path path, ModuleConfig module) {
        try {
            Body body = Hcl.parseFile(module.tree().read(path), BlockShape.CONSTANTS);
            Map<String, Expr> values = new TreeMap<>();
            body.attributes().stream()
                    .filter(attribute -> module.variable(attribute.name()) != null)
                    .forEach(attribute -> values.put(attribute.name(), attribute.value()));
            return values.isEmpty()
                            && body.attributes().stream().map(Attribute::name).anyMatch(ProviderData::locatesState)
                    ? new Unrelated()
                    : new Input(values);
        } catch (UnreadableException unreadable) {
            return new Broken(FileProblem.unread(path, unreadable));
        } catch (SyntaxException broken) {
            return new Broken(RootInputs.withoutQuotes(broken.problem()));
        }
    }

    private static VariableFile parse(SourceFile file, ModuleConfig module) {
        try {
            return of(Hcl.parseFile(file, BlockShape.CONSTANTS), module);
        } catch (SyntaxException broken) {
            return Hcl.isWideEncoded(file)
                            || ASSIGNMENT
                                    .matcher(file.text())
                                    .results()
                                    .anyMatch(name -> module.variable(name.group(1)) != null)
                    ? new Broken(RootInputs.withoutQuotes(broken.problem()))
                    : new Unrelated();
        }
    }

    /** Terraform only warns of a value for an undeclared variable, so such a line does not make the file unrelated. */
    private static VariableFile of(Body body, ModuleConfig module) {
        Map<String, Expr> values = new TreeMap<>();
        for (Attribute attribute : body.attributes()) {
            boolean isDeclared = module.variable(attribute.name()) != null;
            if (isDeclared ? !isConstant(attribute.value()) : ProviderData.locatesState(attribute.name())) {
                return new Unrelated();
            }
            if (isDeclared) {
                values.put(attribute.name(), attribute.value());
            }
        }
        return values.isEmpty() || !body.blocks().isEmpty() ? new Unrelated() : new Input(values);
    }

    /** A reference or a call, as in {@code region = "${REGION}"}, marks a template for some other tool. */
    private static boolean isConstant(Expr value) {
        if (value instanceof Expr.Tuple tuple) {
            return tuple.items().stream().allMatch(VariableFile::isConstant);
        } else if (value instanceof Expr.ObjectLiteral object) {
            return object.entries().stream().allMatch(entry -> isConstant(entry.value()));
        } else if (value instanceof Expr.Template template) {
            return template.parts().stream().allMatch(VariableFile::isConstant);
        } else if (value instanceof Expr.Interpolation interpolation) {
            return isConstant(interpolation.value());
        } else if (value instanceof Expr.Traversal traversal) {
            return isConstant(traversal.base());
        }
        return !(value instanceof Expr.Variable || value instanceof Expr.Call);
    }
}
