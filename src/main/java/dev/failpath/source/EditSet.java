package dev.failpath.source;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Edits that do not clash, in any number of files. Two insertions at one place clash, since their order would matter. */
public final class EditSet {
    private final Map<SourceFile, NavigableMap<Integer, Edit>> byFile = new LinkedHashMap<>();
    private final Map<SourceFile, NavigableMap<Integer, Integer>> shifts = new HashMap<>();

    /** Adds all the edits or, if one of them clashes, none. An edit that is in the set already does not clash. */
    public boolean addAll(List<Edit> edits) {
        if (edits.stream().anyMatch(this::clashes)) {
            return false;
        }
        edits.forEach(edit -> byFile.computeIfAbsent(edit.span().file(), unused -> new TreeMap<>())
                .put(edit.span().start(), edit));
        shifts.clear();
        return true;
    }

    private boolean clashes(Edit edit) {
        Span span = edit.span();
        Map.Entry<Integer, Edit> last = in(span.file()).floorEntry(Math.max(span.start(), span.end() - 1));
        return last != null
                && !last.getValue().equals(edit)
                && (last.getKey() >= span.start() || last.getValue().span().end() > span.start());
    }

    /** The files that have edits, as they are before them. */
    public List<SourceFile> files() {
        return List.copyOf(byFile.keySet());
    }

    /** Returns the file with its edits made. */
    public SourceFile applyTo(SourceFile file) {
        return file.withText(Edit.apply(file, in(file).values()));
    }

    /** Returns the offset of the span's start after the edits, or -1 if they remove it. */
    public int offsetOf(Span span) {
        Map.Entry<Integer, Edit> last = in(span.file()).floorEntry(span.start());
        if (last == null) {
            return span.start();
        }
        Edit edit = last.getValue();
        int shift = shiftsIn(span.file()).getOrDefault(last.getKey(), 0);
        if (span.start() >= edit.span().end()) {
            return span.start() + shift + growthOf(edit);
        }
        return edit.text().isEmpty() ? -1 : edit.span().start() + shift;
    }

    /** Returns the last edit before a place in the edited file. */
    public Optional<Edit> lastBefore(Span afterEdits) {
        return in(afterEdits.file()).values().stream()
                .filter(edit -> edit.span().start()
                                + shiftsIn(afterEdits.file())
                                        .getOrDefault(edit.span().start(), 0)
                        <= afterEdits.start())
                .reduce((earlier, later) -> later);
    }

    /** Maps the start of each edit to how far the edits before it have moved that start. */
    private NavigableMap<Integer, Integer> shiftsIn(SourceFile file) {
        return shifts.computeIfAbsent(file, unused -> {
            NavigableMap<Integer, Integer> all = new TreeMap<>();
            int shift = 0;
            for (Edit edit : in(file).values()) {
                all.put(edit.span().start(), shift);
                shift += growthOf(edit);
            }
            return all;
        });
    }

    private static int growthOf(Edit edit) {
        return edit.text().length() - edit.span().length();
    }

    private NavigableMap<Integer, Edit> in(SourceFile file) {
        return byFile.getOrDefault(file, Collections.emptyNavigableMap());
    }
}
