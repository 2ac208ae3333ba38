package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one command line does. {@code docs/commands.md} describes the tables that this is read from.
 *
 * @param label the program and its subcommand, to name the command in a message
 * @param retrySetting text that makes the command retry if a file on the machine holds it; empty if there is none
 * @param inputFile a file that the command reads in place of its standard input, as with {@code psql -f}
 * @param mayMake the objects that the command may make without naming them
 */
public record Behaviour(
        String label,
        Effect effect,
        Stakes stakes,
        Attempts attempts,
        String retrySetting,
        Set<Trait> traits,
        UnnamedObjects mayMake,
        List<ObjectUse> objectUses,
        Prerequisites prerequisites,
        @Nullable Delegation runs,
        @Nullable InnerCommand inner,
        @Nullable Text inputFile,
        Output prints,
        @Nullable Service service,
        Advice advice) {

    /** What a command is for. */
    public enum Effect {
        /** Does nothing to speak of, and succeeds. */
        NONE,
        /** Looks at this machine, filters text or waits. */
        READ,
        /** Asks another system. The command matters only if its answer is used. */
        QUERY,
        FETCH,
        CHANGE,
        UNKNOWN;

        /** Whether a command with this effect fetches or changes something, or may do so. */
        public boolean doesWork() {
            return this == FETCH || this == CHANGE || this == UNKNOWN;
        }
    }

    /** What is lost if the command fails and nobody notices. */
    public enum Stakes {
        HARMLESS,
        ORDINARY,
        /** The command removes, releases or saves something that outlives the resource. */
        LEAK
    }

    /** Whether a command retries after a transient failure. */
    public enum Attempts {
        UNSTATED,
        /** The command is known to fail now and then, and tries once. */
        ONE,
        SEVERAL
    }

    /** A property that a command has or lacks. Each is a key of the tables, such as {@code needs-input}. */
    public enum Trait {
        /** Fails if its input is empty. */
        NEEDS_INPUT,
        /** Succeeds on an empty file, as {@code psql -f} does. */
        ACCEPTS_EMPTY,
        /** Leaves an empty file where it fails to write one, as {@code wget -O} does. */
        LEAVES_EMPTY,
        /** Only prepares the work of a later command, as a login does. */
        PREPARATORY,
        /** Changes an object that is there, so that a wait for that object succeeds even if the command has failed. */
        UPDATES,
        /** Copies, packs or sends files, and succeeds whatever they hold. */
        TRANSFERS,
        /** Makes nothing but what {@code changes} lists. */
        EXACT,
        /** Stops or removes something, and fails if that is not there. */
        UNDOES,
        /** Fails if any file that was fetched is missing or wrong. */
        VERIFIES_FILES,
        /** Is a query that is run for its status too, so its failure counts even if its answer goes unused. */
        CHECKS,
        /** May exit with a failure when nothing is wrong, as {@code git commit} does with nothing to commit. */
        MAY_SAY_NO,
        /** Changes a setting that a script often changes back later, as {@code swapoff} does. */
        TOGGLES,
        /** Sends a request that may have taken effect even if the command fails. */
        SENDS,
        /** Runs its command in the background. */
        DETACHES,
        /** Runs its command as another user. */
        SWITCHES_USER,
        /** Runs its command without the caller's environment variables. */
        RESETS_ENVIRONMENT,
        /** Runs its command so that it lives on when the terminal closes. */
        SURVIVES_HANGUP,
        /** Runs until the file system that it serves is unmounted, as {@code nbdfuse} does. */
        SERVES_MOUNT,
        /** Fails for any user but root. */
        NEEDS_ROOT,
        /** Runs its command in another folder. */
        CHANGES_FOLDER,
        /** Takes its operands for paths, and expands no pattern in them by itself. */
        TAKES_PATHS,
        /** May change the mode or the owner of the paths that it names. */
        SETS_PERMISSIONS,
        /** Picks values out of a server's answer, and finds none in an error's. */
        PARSES_ANSWER,
        /** Waits without a limit, but for something that mostly ends by itself. */
        MOSTLY_ENDS,
        /** Is local housekeeping that hardly ever fails. */
        ROUTINE,
        PAUSES,
        /** Succeeds while some other process is running, as {@code pgrep} does. */
        FINDS_PROCESS,
        /** Ends the command that it runs after some time, as {@code timeout} does. */
        LIMITS_TIME,
        /** Takes the machine down at once. */
        REBOOTS,
        /** Exits 0 when a server answers with an error. */
        IGNORES_HTTP_ERRORS,
        /** Belongs to systems whose {@code /bin/sh} is bash. */
        SH_IS_BASH,
        /** Belongs to systems whose {@code /bin/sh} is a plain POSIX shell. */
        SH_IS_PLAIN
    }

    /** What a command writes to its standard output. */
    public sealed interface Output {}

    /** Unknown text. With {@code steady}, the text is the same on every run. */
    public record UnknownOutput(boolean steady) implements Output {}

    /** A time or a count, by which a loop can tell that it has gone on long enough. */
    public record GrowingOutput() implements Output {}

    public record CopyOfInput() implements Output {}

    /** The name of a file or a folder that the command has just made, as with {@code mktemp}. */
    public record NewPath() implements Output {}

    public record FileOutput(Text path) implements Output {}

    /** The names that a pattern matches, or that a folder holds. */
    public record Listing(Text path) implements Output {}

    public record KnownOutput(Text text) implements Output {}

    /** The help that rules give for the command. A text is empty where the tables have none. */
    public record Advice(
            String retryFix,
            String rerunFix,
            String leftoverFix,
            String waitFix,
            String readyFix,
            List<Prompt> prompts,
            String alternative,
            String variableSyntax,
            @Nullable Options options) {}

    /** The options that fixes add to the command. An option is empty where the tables have none. */
    public record Options(OptionSlot slot, String retry, String rerun, String overwrite, String http, String prompt) {}

    public static Behaviour unknown(String label) {
        return plain(label, Effect.UNKNOWN, Trait.NEEDS_INPUT, List.of(), "");
    }

    static Behaviour reading(String label) {
        return plain(label, Effect.READ, Trait.EXACT, List.of(), "");
    }

    /** Returns the behaviour of a change that the shell itself makes, such as a redirection into a file. */
    public static Behaviour changing(String label, ObjectUse use, String rerunFix) {
        return plain(label, Effect.CHANGE, Trait.EXACT, List.of(use), rerunFix);
    }

    private static Behaviour plain(String label, Effect effect, Trait trait, List<ObjectUse> uses, String rerunFix) {
        return new Behaviour(
                label,
                effect,
                Stakes.ORDINARY,
                Attempts.UNSTATED,
                "",
                Set.of(trait),
                effect == Effect.UNKNOWN ? UnnamedObjects.ANY : UnnamedObjects.NONE,
                uses,
                Prerequisites.NONE,
                null,
                null,
                null,
                new UnknownOutput(false),
                null,
                new Advice("", rerunFix, "", "", "", List.of(), "", "", null));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Returns the label without the subcommand. */
    public String program() {
        return label.split(" ", 2)[0];
    }

    /** Whether the command is routine, or only makes, copies or writes files on its own machine. */
    public boolean isLocalHousekeeping() {
        return has(Trait.ROUTINE)
                || (effect == Effect.CHANGE
                        && has(Trait.EXACT)
                        && !objectUses.isEmpty()
                        && objectUses.stream().allMatch(ObjectUse::namesPath));
    }

    public boolean waitsWithoutLimit() {
        return !advice.waitFix().isEmpty();
    }

    public boolean oneAttempt() {
        return attempts == Attempts.ONE;
    }

    /** Whether a sound command line can fail now and then: it tries once, needs a new service, or drops its own connection. */
    public boolean mayFailByChance() {
        return oneAttempt() || service != null || has(Trait.REBOOTS);
    }

    public boolean retriesItself() {
        return attempts == Attempts.SEVERAL;
    }

    public Behaviour harmless() {
        return with(Stakes.HARMLESS, attempts, objectUses, prerequisites);
    }

    public Behaviour retrying() {
        return with(stakes, Attempts.SEVERAL, objectUses, prerequisites);
    }

    public Behaviour with(Prerequisites others) {
        return with(stakes, attempts, objectUses, others);
    }

    /** Returns the behaviour without the uses that only say what a rerun comes to. */
    public Behaviour onFirstRun() {
        return objectUses.stream().noneMatch(use -> use.verb().mattersOnlyOnRerun())
                ? this
                : with(
                        stakes,
                        attempts,
                        objectUses.stream()
                                .filter(use -> !use.verb().mattersOnlyOnRerun())
                                .toList(),
                        prerequisites);
    }

    private Behaviour with(
            Stakes otherStakes, Attempts otherAttempts, List<ObjectUse> otherUses, Prerequisites otherPrerequisites) {
        return new Behaviour(
                label,
                effect,
                otherStakes,
                otherAttempts,
                retrySetting,
                traits,
                mayMake,
                otherUses,
                otherPrerequisites,
                runs,
                inner,
                inputFile,
                prints,
                service,
                advice);
    }

    /** Whether the command changes or fetches something, or may do so, and is not known to be harmless. */
    public boolean matters() {
        return stakes != Stakes.HARMLESS && effect.doesWork();
    }

    /** Whether the command would fail on its own earlier work, or because there is nothing left to undo. */
    public boolean failsOnRerun() {
        return has(Trait.UNDOES)
                || objectUses.stream()
                        .anyMatch(use -> use.verb() == ObjectUse.Verb.CREATES || use.verb() == ObjectUse.Verb.DELETES);
    }
}
