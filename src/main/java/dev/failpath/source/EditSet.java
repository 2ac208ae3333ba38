package dev.failpath.source;

import dev.failpath.check.fix.Rewrite;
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

    /** Adds all of them or, if one clashes, none. An edit that is there already does not clash. */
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

    /** Each file that is edited, before and after. */
    public List<Rewrite> rewrites() {
        return byFile.keySet().stream()
                .map(file -> new Rewrite(file, file.withText(Edit.apply(file, in(file).values()))))
                .toList();
    }

    /** Where the start of the span is after the edits; -1 if they remove it. */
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

    /** The last edit that comes before an offset of the edited file. */
    public Optional<Edit> lastBefore(Span afterEdits) {
        return in(afterEdits.file()).values().stream()
                .filter(edit -> edit.span().start()
                                + shiftsIn(afterEdits.file())
                                        .getOrDefault(edit.span().start(), 0)
                        <= afterEdits.start())
                .reduce((earlier, later) -> later);
    }

    /** For the start of each edit, how far those before it have moved it. */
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
