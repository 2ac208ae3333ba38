package dev.failpath.terraform.revision;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.graph.DependencyGraph;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Something outside the written text that a value is computed from. */
public sealed interface ValueSource {
    /**
     * An attribute of a resource or a data source, or an output of a module that is not in the project.
     *
     * @param name empty where the whole object is read
     */
    record ObjectAttribute(DependencyGraph.Node object, String name, Span at) implements ValueSource {
        /** The type without the {@code data.} of a data source. */
        String type() {
            return object.kind() == AddressKind.MODULE
                    ? ""
                    : object.type().substring(object.type().indexOf('.') + 1);
        }

        boolean isMachine() {
            return object.kind() == AddressKind.RESOURCE && ProviderData.isMachineType(type());
        }

        /** Whether the attribute is a credential that is issued anew on each run, and soon expires. */
        boolean expires() {
            return object.kind() == AddressKind.DATA && ProviderData.expires(type(), name);
        }
    }

    /** A variable that no caller in the project sets. */
    record InputVariable(DependencyGraph.Node variable) implements ValueSource {
        /** Whether a caller leaves the variable at a default that says "none". */
        boolean isLeftEmpty() {
            Body declaration = ValueSources.bodyOf(variable);
            Expr value =
                    declaration == null || variable.moduleNode().caller() == null ? null : declaration.value("default");
            return value instanceof Expr.NullLiteral
                    || (value instanceof Expr.StringLiteral string
                            && string.text().isEmpty())
                    || (value instanceof Expr.Tuple list && list.items().isEmpty())
                    || (value instanceof Expr.ObjectLiteral map && map.entries().isEmpty());
        }
    }

    /** A file, or a folder of files, that a function such as {@code templatefile} reads. The path is null if unknown. */
    record FileRead(@Nullable Path path) implements ValueSource {}

    /** A value that is new on each run, such as {@code timestamp()}, or one that could not be followed. */
    record Anything() implements ValueSource {}
}
