package dev.failpath.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.check.fix.PendingFixes;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --stdin-filename}, with its text from standard input.
 *
 * @param name as the user gave it
 */
record PipedFile(Path name, SourceFile text) {
    private static final String OPTION = "--stdin-filename";
    private static final String NEEDS_NAME = "standard input needs the name of its file, as in " + OPTION + " main.tf";
    private static final List<String> STANDARD_INPUT = List.of("-");

    /** Returns null without the option. */
    static @Nullable PipedFile read(Arguments arguments, Console console, Path workingFolder) {
        String name = arguments.value(OPTION);
        List<String> paths = arguments.operands();
        if (name == null) {
            UsageException.unless(
                    !paths.equals(STANDARD_INPUT) || Files.exists(workingFolder.resolve("-")), NEEDS_NAME);
            return null;
        }
        UsageException.unless(
                paths.isEmpty() || paths.equals(STANDARD_INPUT),
                OPTION + " names the file to check, and cannot go with a path");
        UsageException.unless(!name.isEmpty() && !name.equals("-"), NEEDS_NAME);
        Path path = UnsavedFiles.realPathOf(workingFolder.resolve(name));
        UsageException.unless(
                !Files.isDirectory(path) && !name.endsWith("/"),
                OPTION + " takes a file, and '" + name + "' is a folder");
        UsageException.unless(
                Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                        .noneMatch(Files::isRegularFile),
                OPTION + ": '" + name + "' lies under a file, and not in a folder");
        try {
            byte[] bytes = console.in().readNBytes((FileTree.LARGEST_FILE_MIB << 20) + 1);
            FileTree.checkSize(bytes.length);
            return new PipedFile(Path.of(name), new SourceFile(path, new String(bytes, UTF_8)));
        } catch (UnreadableException tooLarge) {
            throw new UsageException("standard input " + tooLarge.reason());
        } catch (IOException unreadable) {
            throw new UsageException("cannot read standard input: " + unreadable.getMessage());
        }
    }

    /** Returns the file after the fixes, which edit no other. */
    PipedFile fixedBy(PendingFixes fixes) {
        UsageException.unless(
                text.isEditable(), "standard input is not valid UTF-8, so --fix cannot print it unharmed");
        return fixes.rewrites().isEmpty()
                ? this
                : new PipedFile(name, fixes.rewrites().get(0).after());
    }
}
