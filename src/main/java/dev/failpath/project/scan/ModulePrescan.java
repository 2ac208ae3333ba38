package dev.failpath.project.scan;

import dev.failpath.hcl.Hcl;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terraform.scope.PipelineTexts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a text search of a module shows, without parsing it. Where it is unsure, it says that the module must be parsed.
 *
 * @param mayBeChecked the module seems to have a provisioner, another script, a connection or a {@code removed} block
 * @param localCalls the folder of each module call that leads to a module in the project
 * @param otherCalls the number of calls whose source is remote, missing or outside the project
 * @param problems the files that could not be searched
 */
public record ModulePrescan(
        Engine engine,
        List<Path> files,
        boolean mayBeChecked,
        boolean mayDefinePipelines,
        List<Path> localCalls,
        int otherCalls,
        List<FileProblem> problems) {
    private static final Pattern AFTER_PROVISIONER = Pattern.compile("\"?\\s*(?:[{:=\"]|/\\*|[\\w-]+\\s*\\{)");
    private static final Pattern OPENS_BLOCK = Pattern.compile("\"?[ \\t]*(?::\\s*\\[?\\s*)?\\{");
    private static final Pattern HOLDS_YAML = Pattern.compile("(?:pipeline|template)[\" ]");

    public static ModulePrescan at(FileTree tree, Path folder, @Nullable Engine chosen, ScriptBlocks scriptBlocks) {
        List<FileProblem> problems = new ArrayList<>();
        List<Path> entries = List.of();
        try {
            entries = tree.list(folder);
        } catch (UnreadableException unreadable) {
            problems.addAll(unreadable.isMissing() ? List.of() : List.of(FileProblem.unread(folder, unreadable)));
        }
        Engine engine = chosen != null ? chosen : Engine.guess(entries);
        List<Path> files = engine.select(entries).stream()
                .filter(file -> tree.find(file).isPresent() || !Files.isDirectory(file))
                .toList();
        boolean mayBeChecked = false;
        boolean mayDefinePipelines = false;
        Map<String, String> sources = new LinkedHashMap<>();
        Map<String, String> overrides = new LinkedHashMap<>();
        for (Path path : files) {
            try {
                SourceFile file = tree.read(path);
                String text = file.text();
                mayBeChecked = mayBeChecked
                        || !after("provisioner", AFTER_PROVISIONER, text).isEmpty()
                        || !after("connection", OPENS_BLOCK, text).isEmpty()
                        || !after("removed", OPENS_BLOCK, text).isEmpty()
                        || scriptBlocks.mayBeIn(text)
                        || Hcl.isWideEncoded(file);
                mayDefinePipelines = mayDefinePipelines
                        || !after(PipelineTexts.PROVIDER, HOLDS_YAML, text).isEmpty();

                (isOverride(path) ? overrides : sources).putAll(ModuleCallScanner.in(file));
            } catch (UnreadableException unreadable) {
                problems.add(FileProblem.unread(path, unreadable));
            }
        }
        sources.putAll(overrides);
        List<Path> localCalls = sources.values().stream()
                .flatMap(source -> ModuleLoader.localFolder(tree, folder, source).stream())
                .filter(callee -> !Files.isRegularFile(callee))
                .toList();
        return new ModulePrescan(
                engine,
                files,
                mayBeChecked,
                mayDefinePipelines,
                localCalls,
                sources.size() - localCalls.size(),
                problems);
    }

    public Set<Path> callees() {
        return new LinkedHashSet<>(localCalls);
    }

    private static boolean isOverride(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains("override.") && name.matches("(.*_)?override\\.(tf|tofu)(\\.json)?");
    }

    /**
     * Finds the places where the whole word is followed by the pattern. Finding the word first is many times faster
     * than one regular expression.
     */
    private static List<Matcher> after(String word, Pattern pattern, String text) {
        List<Matcher> found = new ArrayList<>();
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1))) {
                Matcher rest = pattern.matcher(text).region(at + word.length(), text.length());
                if (rest.lookingAt()) {
                    found.add(rest);
                }
            }
        }
        return found;
    }
}
