package dev.failpath.terraform;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.FileTree;
import dev.failpath.source.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The configuration in one folder.
 *
 * @param files those that were parsed, with or without success
 * @param topLevel every block as it was written
 * @param declarations the bodies of variables, module calls and resources of all modes, by address, after overrides
 * @param written the "resource" and {@code removed} blocks as written; errors at load time count in all of them
 * @param resources the same after overrides
 */
public record ModuleConfig(
        FileTree tree,
        Path folder,
        Engine engine,
        List<Path> files,
        List<Problem> problems,
        List<Block> topLevel,
        Map<String, Body> declarations,
        Map<String, Expr> locals,
        List<Resource> written,
        List<Resource> resources) {

    public @Nullable Body variable(String name) {
        return declarations.get("var." + name);
    }

    /** The calls of the local module in that folder. */
    public List<Body> callsOf(Path callee) {
        return declarations.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("module."))
                .map(Map.Entry::getValue)
                .filter(call -> call.value("source") instanceof Expr.StringLiteral source
                        && ModuleLoader.localFolder(tree, folder, source.text().chars())
                                .filter(callee::equals)
                                .isPresent())
                .toList();
    }
}
