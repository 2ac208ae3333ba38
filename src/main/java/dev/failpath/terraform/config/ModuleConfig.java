package dev.failpath.terraform.config;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The configuration in one folder.
 *
 * @param commands what is known of the programs that its scripts run
 * @param files those that were parsed, with or without success
 * @param topLevel every block as it was written
 * @param declarations the bodies of variables, outputs, module calls and resources of all modes, by address, after overrides
 * @param written the "resource" and {@code removed} blocks as written; errors at load time count in all of them
 * @param resources the same after overrides
 * @param links worked out on first use, and shared by all the modules that look into this one
 */
public record ModuleConfig(
        FileTree tree,
        Path folder,
        Engine engine,
        CommandTable commands,
        List<Path> files,
        List<FileProblem> problems,
        List<Block> topLevel,
        Map<String, Body> declarations,
        Map<String, Expr> locals,
        List<Resource> written,
        List<Resource> resources,
        Supplier<ReferenceIndex> links) {

    public @Nullable Body variable(String name) {
        return declarations.get("var." + name);
    }

    /** Whether the state outlives the folder that Terraform runs in. A local backend needs a path, here or from outside. */
    public boolean hasBackend(boolean getsSettings) {
        return topLevel.stream()
                .filter(block -> block.type().equals("terraform"))
                .flatMap(block -> block.body().blocks().stream())
                .anyMatch(block -> block.type().equals("cloud")
                        || (block.type().equals("backend")
                                && (getsSettings
                                        || !block.labels().contains("local")
                                        || block.body().attribute("path") != null)));
    }

    /** The addresses of the calls of the local module in that folder. */
    public List<String> callsOf(Path callee) {
        return declarations.keySet().stream()
                .filter(address -> calleeOf(address).filter(callee::equals).isPresent())
                .toList();
    }

    /** The folder of the module at an address such as {@code module.app}, if it is in the project. */
    public Optional<Path> calleeOf(String address) {
        return AddressKind.of(address) == AddressKind.MODULE
                ? ModuleLoader.localFolder(tree, folder, sourceOf(address))
                : Optional.empty();
    }

    /** Empty for an address that is no module call. */
    public String sourceOf(String address) {
        Body call = AddressKind.of(address) == AddressKind.MODULE ? declarations.get(address) : null;
        return call != null && call.value("source") instanceof Expr.StringLiteral source
                ? source.text().chars()
                : "";
    }
}
