package dev.failpath.project.installed;

import dev.failpath.hcl.Hcl;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.source.FileTree;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.ModuleManifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The manifests of a project's root modules. Each is read once, and only when it is asked for. */
public final class Manifests {
    private static final String FOLDER = "modules";
    private static final String FILE = "modules.json";

    private final FileTree tree;
    private final ReadOptions options;
    private final Map<Path, Optional<ModuleManifest>> byRoot = new HashMap<>();

    public Manifests(FileTree tree, ReadOptions options) {
        this.tree = tree;
        this.options = options;
    }

    /** Returns empty if the module has none inside the project. A faulty manifest gives a warning, and counts as none. */
    public synchronized Optional<ModuleManifest> of(Path root) {
        return byRoot.computeIfAbsent(root, this::read);
    }

    /** Whether the module has a manifest inside the project. Asking does not read it. */
    public boolean existsFor(Path root) {
        Path file = downloadsOf(root).resolve(FILE);
        return file.startsWith(tree.root())
                && file.toFile().exists()
                && tree.locate(file).isPresent();
    }

    /** Whether {@code TF_DATA_DIR} is absolute, so that every module finds the same manifest. */
    boolean areShared() {
        return options.dataFolder().isAbsolute();
    }

    /** The folder into which the engine downloads a root's modules, each under its key. */
    Path downloadsOf(Path root) {
        return root.resolve(options.dataFolder()).resolve(FOLDER).normalize();
    }

    /** Whether the folder holds downloads. With {@code TF_DATA_DIR=data} it is not hidden, so a search would enter it. */
    public boolean holdsDownloads(Path folder) {
        return folder.endsWith(FOLDER)
                && Objects.equals(
                        folder.resolveSibling("").getFileName(),
                        options.dataFolder().normalize().getFileName())
                && Files.isRegularFile(folder.resolve(FILE));
    }

    private Optional<ModuleManifest> read(Path root) {
        Path file = downloadsOf(root).resolve(FILE);
        if (!existsFor(root)) {
            return Optional.empty();
        }
        try {
            return Optional.of(ModuleManifest.parse(tree.read(file), root, tree));
        } catch (UnreadableException unreadable) {
            warn(file, unreadable.reason());
        } catch (SyntaxException broken) {
            warn(
                    file,
                    tree.find(file).filter(Hcl::isWideEncoded).isPresent()
                            ? "is not valid UTF-8"
                            : "is no valid manifest");
        }
        return Optional.empty();
    }

    private void warn(Path file, String reason) {
        options.warnings()
                .accept(options.workingFolder().relativize(file) + " " + reason
                        + ", so its modules count as not installed; delete it and run `terraform init`");
    }
}
