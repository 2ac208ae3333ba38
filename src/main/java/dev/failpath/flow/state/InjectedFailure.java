package dev.failpath.flow.state;

import dev.failpath.command.ObjectUse;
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

/**
 * One command line that a pass made go wrong. It collects what happens on all the paths that follow, so it is mutable
 * and shared by those paths.
 */
public final class InjectedFailure {
    public enum Kind {
        FAILS,
        /** The command exits 0, and its output is an error page. */
        HTTP_ERROR,
        /** A script file fails as a whole. This kind only serves to tell whether the caller would notice. */
        SCRIPT_FAILS
    }

    /** A later attempt at the failed command. */
    public record Retry(Span at, CommandKey key) {}

    /** The position among the failures of its pass, in the order in which they were injected. */
    public final int number;

    public final Kind kind;
    public final Invocation command;
    public final CommandKey key;

    /** The change that conflicts with what an earlier run left, if that is why the command goes wrong. */
    public final @Nullable ObjectUse conflict;

    public final List<Failure.Ending> endings = new ArrayList<>();

    /** The programs that ran after the failure while its path was active. */
    public final Set<Span> runAfter = new LinkedHashSet<>();

    /** The programs that ran while the failure was dormant, one list for each dormant stretch. */
    public final List<Supplier<List<Span>>> runWhileDormant = new ArrayList<>();

    /** The attempts that the script makes in answer to the failure. */
    public final Set<Retry> retriedAs = new HashSet<>();

    public boolean retried;

    /** A program such as {@code jq} has picked values out of the error page. */
    public boolean parsed;

    /** A command has failed on the error page. */
    public boolean refused;

    /** On some path, the script answers the failure with a failing status of its own. */
    public boolean reported;

    /** The paths of this failure were dropped, so it gives no result. */
    public boolean abandoned;

    public InjectedFailure(int number, Kind kind, Invocation command, CommandKey key, @Nullable ObjectUse conflict) {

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
                parsed && !reported ? Failure.PageUse.PARSED : refused ? Failure.PageUse.REFUSED : Failure.PageUse.NONE,
                endings,
                () -> Stream.concat(
                        runAfter.stream(), runWhileDormant.stream().flatMap(spans -> spans.get().stream())));
    }
}
