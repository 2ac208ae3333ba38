package dev.failpath.flow.pass;

import dev.failpath.command.Glob;
import dev.failpath.command.Prerequisites;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.function.Supplier;

/**
 * The commands that the success paths have run, and the words that they used, in order. {@link DormantFailures} reads
 * it to decide which failures to wake.
 */
public final class SuccessPathLog {
    private static final String SEPARATORS = "/=:.";

    private final List<Call> calls = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private int wildcards;
    private int unlistedChanges;
    private int readers;

    record Position(int calls, int words, int wildcards, int unlistedChanges) {}

    Position position() {
        return new Position(calls.size(), words.size(), wildcards, unlistedChanges);
    }

    /** Starts recording. Nothing is recorded while no failure is dormant. */
    void startRecording() {
        readers++;
    }

    void stopRecording() {
        if (--readers == 0) {
            words.clear();
        }
    }

    public void noteProgram(Call call) {
        if (readers > 0) {
            calls.add(call);
            spans.add(call.span());
        }
    }

    /** Records each word twice: as written, since it may name any object, and as a path from the working folder. */
    public void noteWords(List<Text> used, PathState state) {
        if (readers > 0 && state.failure() == null) {
            for (Text word : used) {
                words.add(word.show());
                words.add(state.process().folder().resolve(word, MachineObject.FIRST_RUN));
                if (word.length() > 1
                        && Glob.isPattern(word.chars())
                        && !word.chars().contains("://")) {
                    noteWildcard();
                }
            }
        }
    }

    /** Records the names of the objects that a command requires, which its words need not hold. */
    public void notePrerequisites(Prerequisites prerequisites) {
        if (readers > 0) {
            prerequisites.requires().forEach(use -> words.add(use.name().show()));
            prerequisites.expects().forEach(use -> words.add(use.name().show()));
        }
    }

    public void noteObject(MachineObject object, PathState state) {
        if (readers > 0 && state.failure() == null) {
            words.add(object.name());
        }
    }

    /**
     * Notes a command that may use objects which it does not name, and so wakes every failure that left one missing.
     */
    public void noteWildcard() {
        wildcards++;
    }

    /**
     * Notes a command that may make any file, such as {@code apt-get install}. A dormant path may then have that file
     * too.
     */
    public void noteUnlistedChanges(PathState state) {
        if (state.failure() == null) {
            unlistedChanges++;
        }
    }

    List<Call> callsSince(Position start) {
        return calls.subList(start.calls(), calls.size());
    }

    /** Returns the parts of the words used since the position, or nothing if a wildcard may have meant any name. */
    Optional<List<String>> namesSince(Position start) {
        List<String> names = new ArrayList<>();
        words.subList(start.words(), words.size()).forEach(word -> names.addAll(partsOf(word)));
        return wildcards > start.wildcards() ? Optional.empty() : Optional.of(names);
    }

    /**
     * Returns a view of the programs that ran between two positions. A copy for each failure would take space that
     * grows with the square of the script's length.
     */
    Supplier<List<Span>> spansBetween(Position start, Position end) {
        List<Span> all = spans;
        return () -> all.subList(start.calls(), end.calls());
    }

    /** Frees all but the programs' spans, at the end of a pass. */
    public void close() {
        calls.clear();
        words.clear();
    }

    /**
     * Splits a word at separators: {@code --file=a/b.txt} gives {@code --file}, {@code a}, {@code b} and {@code txt}.
     */
    static List<String> partsOf(String word) {
        List<String> parts = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(word, SEPARATORS); tokens.hasMoreTokens(); ) {
            parts.add(tokens.nextToken());
        }
        return parts;
    }
}
