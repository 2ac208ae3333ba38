package dev.failpath.flow.state;

import dev.failpath.command.Change;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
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
public final class InjectedFailure {
    public enum Kind {
        FAILS,
        /** It exits 0, and its output is an error page. */
        HTTP_ERROR,
        /** A script file fails as a whole. This only tells whether its caller would notice. */
        SCRIPT_FAILS
    }

    public final int number;
    public final Kind kind;
    public final Invocation command;
    public final String key;
    public final String host;

    /** What the first run left in its way, if that is why it goes wrong. */
    public final @Nullable Change conflict;

    public final List<Failure.Ending> endings = new ArrayList<>();
    public final Set<Span> runAfter = new LinkedHashSet<>();

    public final List<Supplier<List<Span>>> runWhileDormant = new ArrayList<>();

    /** Where, and as which command line, the script tries it again in answer to the failure. */
    public final Set<List<Object>> retriedAs = new HashSet<>();

    public boolean retried;
    public boolean abandoned;

    public InjectedFailure(
            int number, Kind kind, Invocation command, String key, String host, @Nullable Change conflict) {
        this.host = host;
        this.number = number;
        this.kind = kind;
        this.command = command;
        this.key = key;
        this.conflict = conflict;
    }

    public Failure result() {
        return new Failure(
                command,
                retried,
                endings,
                () -> Stream.concat(
                        runAfter.stream(), runWhileDormant.stream().flatMap(places -> places.get().stream())));
    }
}
