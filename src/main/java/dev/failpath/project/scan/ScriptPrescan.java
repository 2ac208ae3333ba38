package dev.failpath.project.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.failpath.command.Conventions;
import dev.failpath.project.git.Git;
import dev.failpath.project.options.Selection;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether a provisioner may use one of some files. Only interpreting every module shows which does, and a hook
 * gets all the files of a commit, so this spares that cost for a commit of pictures or prose. Where it is unsure, it
 * says yes.
 */
public final class ScriptPrescan {

    private static final int SNIFFED_BYTES = 1024;
    /** A search for more names would be slower than interpreting the modules, and might not fit on a command line. */
    private static final int MOST_SEARCHED = 200;

    private ScriptPrescan() {}

    /** Whether any of the files may be a script. A file may have been deleted. */
    public static boolean anyIn(Collection<Path> files, Selection selection, UnsavedFiles tree) {
        Set<String> mentions = new LinkedHashSet<>();
        for (Path file : files) {
            String start = tree.unsavedAt(file).map(SourceFile::text).orElseGet(() -> startOf(file, selection.root()));
            if (start.startsWith("#!")) {
                return true;
            }
            if (start.indexOf('\0') < 0 && !isTooLarge(file)) {
                if (Conventions.isLikelyScriptEnding(endingOf(file)) || isTemplate(file) || !selection.isWorkTree()) {
                    return true;
                }
                mentions.addAll(waysToName(file, selection.root()));
            }
        }
        return !mentions.isEmpty()
                && (mentions.size() > MOST_SEARCHED
                        || new Git(selection.root())
                                .filesWith(mentions)
                                .map(found -> found.stream().anyMatch(ScriptPrescan::mayNameScripts))
                                .orElse(true));
    }

    public static boolean isTemplate(Path file) {
        return Conventions.isTemplateEnding(endingOf(file));
    }

    /**
     * Returns text that a use of the file would contain. For {@code lib/db.inc} that is {@code db}, {@code *.inc}, a
     * computed name, or all of {@code lib}.
     */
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

    /** Returns the ending with its dot. It is empty for {@code setup} and for {@code .profile}. */
    private static String endingOf(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(dot) : "";
    }

    private static boolean isTooLarge(Path file) {
        return file.toFile().length() > FileTree.LARGEST_FILE_MIB << 20;
    }

    /** Returns the file's first bytes, or an empty string unless the path leads to a regular file in the project. */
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
