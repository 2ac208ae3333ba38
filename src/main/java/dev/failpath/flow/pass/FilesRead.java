package dev.failpath.flow.pass;

import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The project's files as one pass read them. The pass holds for another launch only if that finds the same files. */
public final class FilesRead {
    private final ScriptFiles files;
    private final Map<String, Optional<Text>> opened = new LinkedHashMap<>();
    private final Map<String, List<String>> listed = new HashMap<>();

    FilesRead(ScriptFiles files) {
        this.files = files;
    }

    /** As {@link ScriptFiles#open}. */
    public @Nullable Text open(String path) {
        return opened.computeIfAbsent(path, unused -> Optional.ofNullable(files.open(path)))
                .orElse(null);
    }

    /** As {@link ScriptFiles#list}. */
    public List<String> list(String folder) {
        return listed.computeIfAbsent(folder, files::list);
    }

    /** Whether the file or folder is there. Its text is not read, so files that differ only in that make no variants. */
    public boolean has(MachineObject path) {
        return path.machine().isEmpty()
                && list(PosixPaths.folderOf(path.name())).contains(PosixPaths.baseName(path.name()));
    }

    int openedCount() {
        return opened.size();
    }

    boolean areTheSameIn(ScriptFiles other) {
        return listed.entrySet().stream().allMatch(folder -> folder.getValue().equals(other.list(folder.getKey())))
                && opened.entrySet().stream()
                        .allMatch(file -> file.getValue().equals(Optional.ofNullable(other.open(file.getKey()))));
    }
}
