package dev.failpath.terraform.config;

import dev.failpath.source.FileTree;
import dev.failpath.source.UnreadableException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The program that will read a module: Terraform or OpenTofu. */
public enum Engine {
    TERRAFORM,
    OPENTOFU;

    /** The names of the engines, as users write them in options. */
    public static List<String> labels() {
        return Stream.of(TERRAFORM, OPENTOFU)
                .map(engine -> engine.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public static Engine ofLabel(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    /** Whether either engine would read a file of this name as configuration. */
    public static boolean isConfiguration(Path file) {
        String path = file.toString();
        int end = path.length() - (path.endsWith(".json") ? 5 : 0);
        return (path.startsWith(".tf", end - 3) || path.startsWith(".tofu", end - 5))
                && path.charAt(path.lastIndexOf(File.separatorChar) + 1) != '.';
    }

    public static boolean isVariableFile(Path file) {
        return file.toString().endsWith(".tfvars") || file.toString().endsWith(".tfvars.json");
    }

    /** Whether the engine loads a variable file of this name by itself, from a root module's own folder. */
    public static boolean isAutomatic(Path file) {
        return isVariableFile(file)
                && file.getFileName().toString().matches("(terraform|.*\\.auto)\\.tfvars(\\.json)?");
    }

    /** Whether a folder of the project has configuration files. */
    public static boolean holdsModule(Path folder, FileTree tree) {
        try {
            return tree.list(folder).stream().anyMatch(Engine::isConfiguration);
        } catch (UnreadableException noFolder) {
            return false;
        }
    }

    public static Engine guess(List<Path> files) {
        return files.stream().anyMatch(Engine::isTofu) ? OPENTOFU : TERRAFORM;
    }

    /**
     * Selects the files that this engine reads. For OpenTofu, {@code x.tofu} hides {@code x.tf}, and {@code
     * x.tofu.json} hides {@code x.tf.json}.
     */
    public List<Path> select(List<Path> files) {
        return files.stream()
                .filter(Engine::isConfiguration)
                .filter(file -> isTofu(file) ? this == OPENTOFU : this == TERRAFORM || !files.contains(tofuTwin(file)))
                .toList();
    }

    public static boolean isOverride(Path file) {
        String name = nativeName(file);
        String stem = name.substring(0, name.lastIndexOf('.'));
        return stem.equals("override") || stem.endsWith("_override");
    }

    private static boolean isTofu(Path file) {
        return isConfiguration(file)
                && (file.toString().endsWith(".tofu") || file.toString().endsWith(".tofu.json"));
    }

    private static Path tofuTwin(Path file) {
        String name = file.getFileName().toString();
        int at = name.lastIndexOf(".tf");
        return file.resolveSibling(name.substring(0, at) + ".tofu" + name.substring(at + 3));
    }

    private static String nativeName(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(".json") ? name.substring(0, name.length() - 5) : name;
    }
}
