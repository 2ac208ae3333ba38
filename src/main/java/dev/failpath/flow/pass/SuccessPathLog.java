package dev.failpath.flow.pass;

import dev.failpath.command.Glob;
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

/** What the paths without a failure have run and named, in order. It tells when {@link DormantFailures} must be run again. */
public final class SuccessPathLog {
    private static final String SEPARATORS = "/=:.";

    private final List<Call> calls = new ArrayList<>();
    private final List<Span> places = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private int wildcards;
    private int blurs;
    private int listeners;

    record Position(int calls, int words, int wildcards, int blurs) {}

    Position position() {
        return new Position(calls.size(), words.size(), wildcards, blurs);
    }

    /** Nothing is recorded while no failure is dormant. */
    void listen() {
        listeners++;
    }

    void stopListening() {
        if (--listeners == 0) {
            words.clear();
        }
    }

    void noteProgram(Call call) {
        if (listeners > 0) {
            calls.add(call);
            places.add(call.span());
        }
    }

    /** Any of the words may be a path from the state's working folder, or the name of some other thing. */
    public void noteWords(List<Text> used, PathState state) {
        if (listeners > 0 && state.fault() == null) {
            for (Text word : used) {
                words.add(word.show());
                words.add(MachineObject.resolve(state.process().folder(), word, ScriptPass.Mode.FIRST));
                if (word.length() > 1
                        && Glob.isPattern(word.chars())
                        && !word.chars().contains("://")) {
                    noteWildcard();
                }
            }
        }
    }

    void noteThing(MachineObject thing, PathState state) {
        if (listeners > 0 && state.fault() == null) {
            words.add(thing.name());
        }
    }

    /** A command may use things that it does not name. */
    void noteWildcard() {
        wildcards++;
    }

    /** After a command such as {@code apt-get install}, which may make any file, a dormant path may have that file too. */
    void noteBlur(PathState state) {
        if (state.fault() == null) {
            blurs++;
        }
    }

    List<Call> callsSince(Position start) {
        return calls.subList(start.calls(), calls.size());
    }

    /** The parts of the words that were used. Empty if any name may have been meant. */
    Optional<List<String>> namesSince(Position start) {
        List<String> names = new ArrayList<>();
        words.subList(start.words(), words.size()).forEach(word -> names.addAll(partsOf(word)));
        return wildcards > start.wildcards() ? Optional.empty() : Optional.of(names);
    }

    /** The programs that ran. A copy for each failure would take space that grows with the square of the script. */
    Supplier<List<Span>> placesBetween(Position start, Position end) {
        List<Span> all = places;
        return () -> all.subList(start.calls(), end.calls());
    }

    /** Lets go of all but the places, at the end of a run. */
    void close() {
        calls.clear();
        words.clear();
    }

    /** {@code --file=a/b.txt} gives {@code --file}, {@code a}, {@code b} and {@code txt}. */
    static List<String> partsOf(String word) {
        List<String> parts = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(word, SEPARATORS); tokens.hasMoreTokens(); ) {
            parts.add(tokens.nextToken());
        }
        return parts;
    }
}
