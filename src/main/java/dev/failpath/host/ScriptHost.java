package dev.failpath.host;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;

/**
 * Anything that runs a script, such as a provisioner. The script rules, their fixes and their failure paths see a host
 * through this interface alone, so they work on every kind of host.
 */
public interface ScriptHost {
    /** Where the host is written, and its address. */
    HostDeclaration declaration();

    /**
     * The header of what the host belongs to, such as a provisioner's resource. Some findings of one owner are grouped.
     */
    Span owner();

    /** What the host's scripts do, and how they can fail. */
    ScriptAnalysis analysis();

    FailurePolicy failurePolicy();

    RerunPolicy rerunPolicy();

    ScriptEditor editor();

    /** Whether the script runs over a connection that a reboot of its machine would drop. */
    boolean runsOverConnection();

    /** Whether the host does work that is no script, as a {@code file} provisioner does with its upload. */
    boolean hasOtherWork();

    /** Whether a script that was not read is taken to be critical, so that ignoring its errors is more than a note. */
    default boolean isUnreadWorkCritical() {
        return true;
    }

    /** The faults in the host's own settings. Those in its scripts are hazards of the trace. */
    default List<HostDefect> defects() {
        return List.of();
    }

    /** What else an edit of the script brings about, as a clause such as "the edit replaces `aws_instance.web`"; or empty. */
    default String editEffect() {
        return "";
    }

    /** How to reboot in this kind of host without failing it, if the host has a setting for that. */
    default Optional<String> rebootHelp() {
        return Optional.empty();
    }

    /** Whether the host's folder runs so many scripts that its notes are grouped by their advice, and not by script. */
    default boolean isOneOfMany() {
        return false;
    }

    default Trace trace() {
        return analysis().trace();
    }

    /** Returns the failures of one kind after which the script exits 0 with work undone. */
    default List<LostWork> lostWork(LostWork.Kind kind) {
        return LostWork.in(trace(), failurePolicy().terms()).stream()
                .filter(lost -> lost.kind() == kind)
                .toList();
    }

    /** Returns what one command's failure comes to. */
    default Consequence consequenceOf(Failure failure) {
        return failurePolicy()
                .terms()
                .of(
                        StepOutcome.of(failure.onNewMachine(), false),
                        analysis().reruns().harmAfter(failure.command()));
    }
}
