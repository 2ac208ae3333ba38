package dev.failpath.flow;

import dev.failpath.command.Change;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command line that was made to go wrong, and what became of it on all the paths that follow. */
final class Attempt {
    enum Kind {
        FAILS,
        /** It exits 0, and its output is an error page. */
        HTTP_ERROR,
        /** A script file fails as a whole. This only tells whether its caller would notice. */
        SCRIPT_FAILS
    }

    final int number;
    final Kind kind;
    final Invocation command;
    final String key;
    final String host;

    /** What the first run left in its way, if that is why it goes wrong. */
    final @Nullable Change conflict;

    final List<Failure.Ending> endings = new ArrayList<>();
    final Set<Span> runAfter = new LinkedHashSet<>();

    final List<Supplier<List<Span>>> runWhileDormant = new ArrayList<>();

    /** Where, and as which command line, the script tries it again in answer to the failure. */
    final Set<List<Object>> retriedAs = new HashSet<>();

    boolean retried;
    boolean abandoned;

    Attempt(int number, Kind kind, Invocation command, String key, String host, @Nullable Change conflict) {
        this.host = host;
        this.number = number;
        this.kind = kind;
        this.command = command;
        this.key = key;
        this.conflict = conflict;
    }

    Failure result() {
        return new Failure(
                command,
                retried,
                endings,
                () -> Stream.concat(
                        runAfter.stream(), runWhileDormant.stream().flatMap(places -> places.get().stream())));
    }
}
