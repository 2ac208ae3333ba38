package dev.failpath.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.failpath.project.git.Git;
import dev.failpath.project.options.Selection;
import dev.failpath.source.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether a provisioner may use one of some files. Only running every module shows which does, and a hook is given
 * all the files of a commit, so this spares a commit of pictures or prose that cost. It errs on the side of running them.
 */
final class PossibleScripts {
    private static final Set<String> SCRIPT_ENDINGS = Set.of("", ".sh", ".bash");
    private static final Set<String> TEMPLATE_ENDINGS = Set.of(".tftpl", ".tpl", ".tmpl", ".template");
    private static final int SNIFFED_BYTES = 1024;
    /** A search for more would be slower than what it spares, and might not fit on a command line. */
    private static final int MOST_SEARCHED = 200;

    private PossibleScripts() {}

    /** A file may be gone. */
    static boolean anyIn(Collection<Path> files, Selection selection) {
        Set<String> mentions = new LinkedHashSet<>();
        for (Path file : files) {
            String start = startOf(file, selection.root());
            if (start.startsWith("#!")) {
                return true;
            }
            if (start.indexOf('\0') < 0 && !isTooLarge(file)) {
                if (SCRIPT_ENDINGS.contains(endingOf(file)) || isTemplate(file) || !selection.isWorkTree()) {
                    return true;
                }
                mentions.addAll(waysToName(file, selection.root()));
            }
        }
        return !mentions.isEmpty()
                && (mentions.size() > MOST_SEARCHED
                        || new Git(selection.root())
                                .filesWith(mentions)
                                .map(found -> found.stream().anyMatch(PossibleScripts::mayNameScripts))
                                .orElse(true));
    }

    static boolean isTemplate(Path file) {
        return TEMPLATE_ENDINGS.contains(endingOf(file));
    }

    /** For {@code lib/db.inc}: {@code db}, {@code *.inc}, a computed name, or all of {@code lib}. */
    private static List<String> waysToName(Path file, Path root) {
        String name = String.valueOf(file.getFileName());
        String ending = endingOf(file);
        String stem = name.substring(0, name.indexOf('.', 1));
        Path folder = file.resolveSibling("");
        String folderName = folder.equals(root) ? "." : String.valueOf(folder.getFileName());
        return List.of(
                stem,
                "*" + ending,
                "}" + ending,
                folderName + "/*",
                folderName + "/$",
                folderName + "/\"",
                folder.equals(root) ? "}/*" : folderName + "\"");
    }

    private static boolean mayNameScripts(Path file) {
        return !endingOf(file).equals(".md")
                && !String.valueOf(file.getFileName()).startsWith(".git");
    }

    /** Empty for {@code setup} and for {@code .profile}. */
    private static String endingOf(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(dot) : "";
    }

    private static boolean isTooLarge(Path file) {
        return file.toFile().length() > FileTree.LARGEST_FILE_MIB << 20;
    }

    /** Empty unless the path leads to a regular file in the project. */
    private static String startOf(Path file, Path root) {
        try {
            if (!Files.isRegularFile(file) || !file.toRealPath().startsWith(root)) {
                return "";
            }
            try (InputStream bytes = Files.newInputStream(file)) {
                return new String(bytes.readNBytes(SNIFFED_BYTES), ISO_8859_1);
            }
        } catch (IOException unreadable) {
            return "";
        }
    }
}
