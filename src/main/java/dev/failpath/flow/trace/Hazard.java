package dev.failpath.flow.trace;

import dev.failpath.command.Prompt;
import dev.failpath.source.Text;
import java.util.List;

/** Something that a run without any failure meets, and that may end it or make it go wrong. */
public sealed interface Hazard {
    ScriptLocation location();

    /**
     * A command that waits for an answer.
     *
     * @param hasTerminal the answer is awaited on a terminal; without one, the command reads the end of its input
     * @param droppedSetting a variable that would turn the prompt off, and that a wrapper has dropped; else empty
     */
    record Unanswered(Invocation command, Prompt prompt, boolean hasTerminal, String droppedSetting) implements Hazard {
        @Override
        public ScriptLocation location() {
            return command.location();
        }
    }

    /** The shell itself reads from the terminal: for {@code read}, or as a new shell that was given no script. */
    record TerminalRead(ScriptLocation location, String program, boolean isShell, boolean isConditional)
            implements Hazard {}

    /** A command that waits without a limit, and that nothing else limits. */
    record EndlessWait(Invocation command) implements Hazard {
        @Override
        public ScriptLocation location() {
            return command.location();
        }
    }

    /** A background job that the script neither waits for nor stops. */
    record LostJob(ScriptLocation location, Invocation command, JobEnd end, boolean workFollows) implements Hazard {}

    /** What becomes of a job when its step's script ends. */
    enum JobEnd {
        /** The terminal closes, and the hangup kills the job. */
        HUNG_UP,
        /** The terminal closes before {@code nohup} or the like has started. */
        HUNG_UP_EARLY,
        /** The job keeps the step's output open, so the step waits for it. */
        HOLDS_OUTPUT
    }

    /**
     * A defect that fails a command or a script whatever the machine holds.
     *
     * @param isSure false if it takes a branch or a system that the step may never see
     */
    record Defect(ScriptLocation location, String message, String help, boolean isSure) implements Hazard {}

    /**
     * A file that is run as a script or a program.
     *
     * @param paths its clean path, and those that it was moved or copied from
     * @param needsExecuteBit it is run by its path, and not given to a shell
     */
    record FileRun(
            ScriptLocation location,
            Text written,
            List<String> paths,
            Presence presence,
            boolean needsExecuteBit,
            boolean isConditional)
            implements Hazard {}

    /** What is known of a file that is run. */
    enum Presence {
        /** The project or an upload holds it. */
        FOUND,
        /** A command of the resource has written it afresh, and so without an execute bit. */
        WRITTEN,
        /** It was not found, and an earlier command may have made it without naming it. */
        MAYBE_MADE,
        MISSING
    }

    /** A variable that holds a secret, and that is expanded under {@code set -x}. */
    record TracedSecret(ScriptLocation location, String variable) implements Hazard {}
}
