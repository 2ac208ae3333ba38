package dev.failpath.terraform.config;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The configuration of the module in one folder.
 *
 * @param commands what is known of the programs that the module's scripts run
 * @param files the files that were parsed, with or without success
 * @param topLevel every block as it was written
 * @param declarations the bodies of variables, outputs, module calls and resources of all modes, by address, after
 *     overrides
 * @param resourcesAsWritten the resource blocks and {@code removed} blocks before overrides; an error at load time counts in any
 *     of them
 * @param resources the resource blocks and {@code removed} blocks after overrides
 * @param references the module's references, indexed on first use and shared by all the modules that look into this one
 * @param manifest what is installed for the module as a root, read on first use
 */
public record ModuleConfig(
        FileTree tree,
        Path folder,
        Engine engine,
        CommandTable commands,
        ScriptBlocks scriptBlocks,
        List<Path> files,
        List<FileProblem> problems,
        List<Block> topLevel,
        Map<String, Body> declarations,
        Map<String, Expr> locals,
        List<Resource> resourcesAsWritten,
        List<Resource> resources,
        Supplier<ReferenceIndex> references,
        Supplier<Optional<ModuleManifest>> manifest) {

    /** Whether the module has a provisioner, or another script of a kind that is checked. */
    public boolean hasHosts() {
        return resources.stream().anyMatch(resource -> !resource.provisioners().isEmpty())
                || !scriptBlocks.in(this).isEmpty();
    }

    public @Nullable Body variable(String name) {
        return declarations.get("var." + name);
    }

    /**
     * Whether the state outlives the folder that Terraform runs in. A local backend counts only if it has a {@code
     * path}, or gets settings from outside.
     */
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

    /** The addresses of this module's calls of the local module in a folder. */
    public List<String> callsOf(Path callee) {
        return declarations.keySet().stream()
                .filter(address -> calleeOf(address).filter(callee::equals).isPresent())
                .toList();
    }

    /**
     * The folder of the local module at an address such as {@code module.app}. {@link CallChain#calleeOf} also finds
     * installed ones.
     */
    public Optional<Path> calleeOf(String address) {
        return AddressKind.of(address) == AddressKind.MODULE
                ? ModuleLoader.localFolder(tree, folder, sourceOf(address))
                : Optional.empty();
    }

    /** Whether the address is that of a module call whose source is no local path. */
    public boolean callsRemote(String address) {
        return AddressKind.of(address) == AddressKind.MODULE
                && declarations.containsKey(address)
                && !ModuleLoader.isLocal(sourceOf(address));
    }

    /** The first block, as it was written, of a module call that the module declares. */
    public Block blockOfCall(String address) {
        return topLevel.stream()
                .filter(block ->
                        block.type().equals("module") && address.equals("module." + String.join(".", block.labels())))
                .findFirst()
                .orElseThrow();
    }

    /** The literal {@code source} of the module call at an address, or an empty string if there is none. */
    public String sourceOf(String address) {
        Body call = AddressKind.of(address) == AddressKind.MODULE ? declarations.get(address) : null;
        return call != null && call.value("source") instanceof Expr.StringLiteral source
                ? source.text().chars()
                : "";
    }

    /** Returns the same parsed module, which reads its scripts and templates through another tree. */
    public ModuleConfig withTree(FileTree other) {
        return new ModuleConfig(
                other,
                folder,
                engine,
                commands,
                scriptBlocks,
                files,
                problems,
                topLevel,
                declarations,
                locals,
                resourcesAsWritten,
                resources,
                references,
                manifest);
    }

    /** Returns the module with further names, which files outside its folder declare. Its own declarations win. */
    public ModuleConfig withNames(Map<String, Body> moreDeclarations, Map<String, Expr> moreLocals) {
        Map<String, Body> allDeclarations = new LinkedHashMap<>(declarations);
        moreDeclarations.forEach(allDeclarations::putIfAbsent);
        Map<String, Expr> allLocals = new HashMap<>(moreLocals);
        allLocals.putAll(locals);
        return new ModuleConfig(
                tree,
                folder,
                engine,
                commands,
                scriptBlocks,
                files,
                problems,
                topLevel,
                allDeclarations,
                allLocals,
                resourcesAsWritten,
                resources,
                new Lazy<>(() -> ReferenceIndex.of(topLevel, allDeclarations, allLocals, resources)),
                manifest);
    }

    public ModuleConfig withManifest(Supplier<Optional<ModuleManifest>> installed) {
        return new ModuleConfig(
                tree,
                folder,
                engine,
                commands,
                scriptBlocks,
                files,
                problems,
                topLevel,
                declarations,
                locals,
                resourcesAsWritten,
                resources,
                references,
                installed);
    }
}
