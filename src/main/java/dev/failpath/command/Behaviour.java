package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one command line does. {@code docs/commands.md} describes the tables that this is read from.
 *
 * @param label the program and its subcommand, to name the command in a message
 * @param needsInput it fails if its standard input is empty
 * @param exact it makes nothing but what {@code changes} lists
 * @param mayMake kinds of things that it makes without naming them, as an archive does with paths
 */
public record Behaviour(
        String label,
        Effect effect,
        Stakes stakes,
        Attempts attempts,
        boolean needsInput,
        boolean exact,
        List<String> mayMake,
        List<Change> changes,
        @Nullable Delegation runs,
        Output prints,
        String retryFix,
        String rerunFix) {

    /** In {@code mayMake}: every kind. */
    public static final String ANYTHING = "anything";

    /** What a command is for. */
    public enum Effect {
        /** Does nothing to speak of, and succeeds. */
        NONE,
        /** Looks at this machine, filters text or waits. */
        READ,
        /** Asks another system. It matters only if its answer is used. */
        QUERY,
        FETCH,
        CHANGE,
        UNKNOWN
    }

    /** What is lost if the command fails and nobody notices. */
    public enum Stakes {
        HARMLESS,
        ORDINARY,
        /** It removes, releases or saves something that outlives the resource. */
        LEAK
    }

    /** How a command copes with a passing fault. */
    public enum Attempts {
        UNSTATED,
        /** It is known to fail now and then, and tries once. */
        ONE,
        SEVERAL
    }

    /** What a command writes to its standard output. */
    public sealed interface Output {}

    /** With {@code steady}, it is the same on every run. */
    public record UnknownOutput(boolean steady) implements Output {}

    public record CopyOfInput() implements Output {}

    public record KnownOutput(Text text) implements Output {}

    public static Behaviour unknown(String label) {
        return new Behaviour(
                label,
                Effect.UNKNOWN,
                Stakes.ORDINARY,
                Attempts.UNSTATED,
                true,
                false,
                List.of(ANYTHING),
                List.of(),
                null,
                new UnknownOutput(false),
                "",
                "");
    }

    /** A command of the shell's own that changes state, such as a redirection into a file. */
    public static Behaviour changing(String label, Change change, String rerunFix) {
        return new Behaviour(
                label,
                Effect.CHANGE,
                Stakes.ORDINARY,
                Attempts.UNSTATED,
                false,
                true,
                List.of(),
                List.of(change),
                null,
                new UnknownOutput(false),
                "",
                rerunFix);
    }

    public boolean oneAttempt() {
        return attempts == Attempts.ONE;
    }

    public boolean retriesItself() {
        return attempts == Attempts.SEVERAL;
    }

    public Behaviour harmless() {
        return new Behaviour(
                label,
                effect,
                Stakes.HARMLESS,
                attempts,
                needsInput,
                exact,
                mayMake,
                changes,
                runs,
                prints,
                retryFix,
                rerunFix);
    }

    /** Whether it changes state or fetches something, and is not known to be harmless. */
    public boolean matters() {
        return stakes != Stakes.HARMLESS
                && (effect == Effect.FETCH || effect == Effect.CHANGE || effect == Effect.UNKNOWN);
    }
}
