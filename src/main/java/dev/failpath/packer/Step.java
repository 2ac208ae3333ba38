package dev.failpath.packer;

import dev.failpath.eval.Scope;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A provisioner or a post-processor of a build. */
record Step(ExpandedBlock expanded) {
    static final List<String> SCRIPT_ARGUMENTS = List.of("inline", "command", "script", "scripts");

    /** What failpath reads of a step. */
    enum Kind {
        SHELL,
        SHELL_LOCAL,
        FILE,
        WINDOWS,
        OTHER
    }

    Block block() {
        return expanded.block();
    }

    Span header() {
        return block().header();
    }

    Kind kind() {
        Kind kind =
                switch (expanded.label()) {
                    case "shell" -> Kind.SHELL;
                    case "shell-local" -> Kind.SHELL_LOCAL;
                    case "file" -> Kind.FILE;
                    case "powershell", "windows-shell" -> Kind.WINDOWS;
                    default -> Kind.OTHER;
                };
        return isPostProcessor() && kind != Kind.SHELL_LOCAL ? Kind.OTHER : kind;
    }

    boolean isLocal() {
        return kind() == Kind.SHELL_LOCAL;
    }

    boolean hasScripts() {
        return kind() != Kind.FILE && kind() != Kind.OTHER;
    }

    boolean isPostProcessor() {
        return block().type().equals("post-processor");
    }

    boolean isCleanup() {
        return block().type().equals("error-cleanup-provisioner");
    }

    Arguments argumentsFor(Source source, Scope scope) {
        return expanded.argumentsIn(new FileScope.Extended(scope, Map.of("source", source.value())))
                .overriddenFor(source.name());
    }

    /** Whether {@code only} and {@code except} may let the step run. They take whole addresses, and no patterns. */
    boolean mayRunOn(Source source, Scope scope) {
        Arguments arguments = argumentsFor(source, scope);
        List<Text> only = arguments.texts("only");
        return !source.isKnown()
                || ((only.isEmpty()
                                || only.stream()
                                        .anyMatch(item ->
                                                !item.isKnown() || item.chars().equals(source.address())))
                        && arguments.texts("except").stream()
                                .noneMatch(item -> item.chars().equals(source.address())));
    }

    /** The name of the argument that holds or names the script, or else the header. */
    Span scriptArgumentIn(Arguments arguments) {
        return SCRIPT_ARGUMENTS.stream()
                .flatMap(name -> Stream.ofNullable(arguments.attribute(name)))
                .map(Attribute::nameSpan)
                .findFirst()
                .orElse(header());
    }
}
