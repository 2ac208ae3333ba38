package dev.failpath.flow.pass;

import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.CommandKey;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the commands that a pass makes fail, and keeps the failures that it has injected. */
public final class FailureInjector {
    /** Command lines that differ only in a number, as in a counting loop, are taken to fail alike after this many. */
    private static final int MOST_ALIKE = 2;

    private final PassMode mode;
    private final Map<AlikeFailures, List<CommandKey>> keysTried = new HashMap<>();
    private final List<InjectedFailure> injected = new ArrayList<>();

    /** The failures of one kind at one command, reached by the same calls, whose words differ only in digits. */
    private record AlikeFailures(InjectedFailure.Kind kind, Span command, List<Span> calls, CommandKey withoutDigits) {}

    FailureInjector(PassMode mode) {
        this.mode = mode;
    }

    /** Returns the one fault of a pass for {@code simulate}, or null in any other pass. */
    public PassMode.@Nullable OneFault fault() {
        return mode instanceof PassMode.OneFault fault ? fault : null;
    }

    public boolean injectsEveryFailure() {
        return mode instanceof PassMode.EveryFailure;
    }

    /** Whether to open a path on which the command fails. Conflicts on a rerun are decided by the machine's state. */
    public boolean shouldFail(Span command, boolean matters) {
        return mode instanceof PassMode.OneFault fault
                ? !fault.isHttpError() && isDue(fault, command)
                : matters && injectsEveryFailure();
    }

    /** Whether to open a path on which the command gets an error page. */
    public boolean shouldGetErrorPage(Span command) {
        return mode instanceof PassMode.OneFault fault
                ? fault.isHttpError() && isDue(fault, command)
                : injectsEveryFailure();
    }

    private boolean isDue(PassMode.OneFault fault, Span command) {
        return fault.command().equals(command) && injected.isEmpty();
    }

    /** Returns a new failure of the call, or null if the same one, or enough like it, were injected before. */
    public @Nullable InjectedFailure inject(
            InjectedFailure.Kind kind, Invocation command, Call call, @Nullable ObjectUse conflict) {
        CommandKey key = call.key();
        List<CommandKey> tried = keysTried.computeIfAbsent(
                new AlikeFailures(kind, command.span(), call.context().calls(), key.withoutDigits()),
                unused -> new ArrayList<>());
        if (tried.contains(key) || tried.size() >= MOST_ALIKE) {
            return null;
        }
        tried.add(key);
        InjectedFailure failure = new InjectedFailure(injected.size(), kind, command, key, conflict);
        injected.add(failure);
        return failure;
    }

    /** Returns the failure that the pass starts with, or null if it starts on a success path. */
    public @Nullable PathFailure inherited() {
        if (!(mode instanceof PassMode.AfterFailure earlier)) {
            return null;
        }
        InjectedFailure failure = new InjectedFailure(
                injected.size(), InjectedFailure.Kind.FAILS, earlier.command(), new CommandKey("", ""), null);
        injected.add(failure);
        PathFailure start = PathFailure.of(failure);
        for (MachineObject object : earlier.missing()) {
            start = start.lacking(object);
        }
        return start;
    }

    /** Drops every failure, for a pass that ran out of budget before their paths ended. */
    public void abandonAll() {
        injected.clear();
    }

    /** Returns the failures whose paths were followed to the end, in the order in which they were injected. */
    List<InjectedFailure> followed() {
        return injected.stream().filter(failure -> !failure.abandoned).toList();
    }

    /** Marks the commands that are later attempts at an earlier one, so that none is reported as having no retry. */
    void markRetries() {
        Set<InjectedFailure.Retry> retries = new HashSet<>();
        injected.forEach(failure -> retries.addAll(failure.retriedAs));
        InjectedFailure previous = null;
        for (InjectedFailure failure : injected) {
            // In `curl x || curl x`, the second command is the retry of the first.
            failure.retried |= retries.contains(new InjectedFailure.Retry(failure.command.span(), failure.key));
            // A retried command that follows itself, with no other work between, belongs to the same retry.
            failure.retried |= previous != null && previous.retried && previous.key.equals(failure.key);
            previous = failure;
        }
    }
}
