package dev.failpath.terraform.revision;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One argument that says what a create-time provisioner uploads or runs.
 *
 * @param sources what the argument's text is made of, and the files that the step uploads or runs through it
 */
public record StepContent(ProvisionerHost host, Attribute argument, List<ValueSource> sources) {
    private static final Set<String> TEXTS = Set.of("command", "inline", "content");
    private static final Set<String> PATHS = Set.of("source", "script", "scripts");

    static List<StepContent> allOf(ProvisionerHost host, Node holder, ValueSources values) {
        List<StepContent> contents = new ArrayList<>();
        for (Attribute argument : host.provisioner().arguments()) {
            if (TEXTS.contains(argument.name()) || PATHS.contains(argument.name())) {
                List<ValueSource> sources = new ArrayList<>(values.of(argument.value(), holder));
                filesOf(argument, host, holder, values).forEach(file -> sources.add(new ValueSource.FileRead(file)));
                contents.add(new StepContent(host, argument, sources));
            }
        }
        return contents;
    }

    private static Stream<Path> filesOf(Attribute argument, ProvisionerHost host, Node holder, ValueSources values) {
        if (PATHS.contains(argument.name())) {
            List<Expr> paths = argument.value() instanceof Expr.Tuple list ? list.items() : List.of(argument.value());
            return paths.stream().flatMap(path -> values.pathOf(path, holder.moduleNode()).stream());
        }
        // What a `remote-exec` finds on its machine is the content of the step that has uploaded it.
        return host.runsOverConnection()
                ? Stream.empty()
                : host.trace().scripts().stream()
                        .map(script -> script.text().origin().file().path())
                        .filter(file -> !Engine.isConfiguration(file) && !Engine.isVariableFile(file))
                        .distinct();
    }

    public boolean isUpload() {
        return host.provisioner().type().equals(Provisioner.FILE);
    }

    /** Whether the argument names files, as {@code source} does, and does not hold the text itself. */
    public boolean namesFiles() {
        return PATHS.contains(argument.name());
    }

    /** The files and folders among the sources, as far as their paths are known. */
    Stream<Path> files() {
        return sources.stream()
                .flatMap(source -> Stream.ofNullable(source instanceof ValueSource.FileRead file ? file.path() : null));
    }
}
