package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one command line does. {@code docs/commands.md} describes the tables that this is read from.
 *
 * @param label the program and its subcommand, to name the command in a message
 * @param retrySetting unless empty, text in a file on the target that makes it retry
 * @param mayMake kinds of things that it makes without naming them, as an archive does with paths
 */
public record Behaviour(
        String label,
        Effect effect,
        Stakes stakes,
        Attempts attempts,
        String retrySetting,
        Set<Trait> traits,
        List<String> mayMake,
        List<Change> changes,
        @Nullable Delegation runs,
        Output prints,
        @Nullable Service service,
        Advice advice) {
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

    /** Each is a key of the tables that is true or false. */
    public enum Trait {
        /** It fails if its input is empty. */
        NEEDS_INPUT,
        /** It copies, packs or sends files, and succeeds whatever they hold. */
        TRANSFERS,
        /** It makes nothing but what {@code changes} lists. */
        EXACT,
        /** It stops or removes something, and fails if that is not there. */
        UNDOES,
        /** It fails if any file that was fetched is missing or wrong. */
        VERIFIES_FILES,
        /** It is a query that is run for its status too, so its failure counts even if its answer goes unused. */
        CHECKS,
        /** It may exit with a failure when nothing is wrong, as when there is nothing to do. */
        MAY_SAY_NO,
        /** It changes a setting that a script often changes back later. */
        TOGGLES,
        /** It sends a request that may have taken effect even if it fails. */
        SENDS,
        /** It runs its command in the background. */
        DETACHES,
        /** It is local housekeeping that hardly ever fails. */
        ROUTINE,
        PAUSES,
        /** It succeeds while some other process is running. */
        FINDS_PROCESS,
        /** It ends the command that it runs after some time. */
        LIMITS_TIME,
        /** It takes the machine down at once. */
        REBOOTS,
        /** It exits 0 when a server answers with an error. */
        IGNORES_HTTP_ERRORS,
        /** It belongs to systems whose {@code /bin/sh} is bash. */
        SH_IS_BASH,
        /** It belongs to systems whose {@code /bin/sh} is a plain POSIX shell. */
        SH_IS_PLAIN
    }

    /** What a command writes to its standard output. */
    public sealed interface Output {}

    /** With {@code steady}, it is the same on every run. */
    public record UnknownOutput(boolean steady) implements Output {}

    /** A time or a count, by which a loop can tell that it has gone on long enough. */
    public record Progress() implements Output {}

    public record CopyOfInput() implements Output {}

    public record FileOutput(Text path) implements Output {}

    /** The names that a pattern matches, or that a folder holds. */
    public record Listing(Text path) implements Output {}

    public record KnownOutput(Text text) implements Output {}

    /** The help that rules give. Each is empty where the tables have none. */
    public record Advice(
            String retryFix,
            String rerunFix,
            String betterHome,
            @Nullable Options options) {}

    /** The options that fixes add. Each is empty where the tables have none. */
    public record Options(OptionSlot slot, String retry, String rerun, String overwrite, String http) {}

    public static Behaviour unknown(String label) {
        return plain(label, Effect.UNKNOWN, Trait.NEEDS_INPUT, List.of(), "");
    }

    static Behaviour reading(String label) {
        return plain(label, Effect.READ, Trait.EXACT, List.of(), "");
    }

    /** A command of the shell's own that changes state, such as a redirection into a file. */
    public static Behaviour changing(String label, Change change, String rerunFix) {
        return plain(label, Effect.CHANGE, Trait.EXACT, List.of(change), rerunFix);
    }

    private static Behaviour plain(String label, Effect effect, Trait trait, List<Change> changes, String rerunFix) {
        return new Behaviour(
                label,
                effect,
                Stakes.ORDINARY,
                Attempts.UNSTATED,
                "",
                Set.of(trait),
                effect == Effect.UNKNOWN ? List.of(ANYTHING) : List.of(),
                changes,
                null,
                new UnknownOutput(false),
                null,
                new Advice("", rerunFix, "", null));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The label without the subcommand. */
    public String program() {
        return label.split(" ", 2)[0];
    }

    /** Whether it only makes, copies or writes files on its own machine. */
    public boolean isFileChore() {
        return has(Trait.ROUTINE)
                || (effect == Effect.CHANGE
                        && has(Trait.EXACT)
                        && !changes.isEmpty()
                        && changes.stream().allMatch(Change::namesPath));
    }

    public boolean oneAttempt() {
        return attempts == Attempts.ONE;
    }

    public boolean retriesItself() {
        return attempts == Attempts.SEVERAL;
    }

    public Behaviour harmless() {
        return with(Stakes.HARMLESS, attempts);
    }

    public Behaviour retrying() {
        return with(stakes, Attempts.SEVERAL);
    }

    private Behaviour with(Stakes otherStakes, Attempts otherAttempts) {
        return new Behaviour(
                label,
                effect,
                otherStakes,
                otherAttempts,
                retrySetting,
                traits,
                mayMake,
                changes,
                runs,
                prints,
                service,
                advice);
    }

    /** Whether it changes state or fetches something, and is not known to be harmless. */
    public boolean matters() {
        return stakes != Stakes.HARMLESS
                && (effect == Effect.FETCH || effect == Effect.CHANGE || effect == Effect.UNKNOWN);
    }

    /** Whether it would fail on its own earlier work, or for want of something to undo. */
    public boolean failsOnRerun() {
        return has(Trait.UNDOES)
                || changes.stream()
                        .anyMatch(
                                change -> change.verb() == Change.Verb.CREATES || change.verb() == Change.Verb.DELETES);
    }
}
