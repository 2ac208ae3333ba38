package dev.failpath.flow.intent;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches the jobs that the success paths start with {@code &}, to find those that the script leaves behind by mistake. */
public final class BackgroundJobs {
    private final Map<Span, Job> jobs = new LinkedHashMap<>();
    private final Deque<Job> open = new ArrayDeque<>();
    private int programs;
    private int pauses;
    private int work;
    private int collections;
    private int unmounts;

    /** For each word that names an unmounted folder, the count of unmounts after the latest one. */
    private final Map<String, Integer> unmounted = new HashMap<>();

    private boolean redirectsAll;
    private boolean shieldsAll;

    private static final class Job {
        final ScriptLocation location;
        final boolean isOnTerminal;
        boolean isShielded;
        boolean holdsOutput;

        @Nullable
        Invocation command;

        /** The counts of programs, pauses, work, collections and unmounts when the script went on. */
        int programsBefore;

        int pausesBefore;
        int workBefore;
        int collectionsBefore;
        int unmountsBefore;

        Job(ScriptLocation location, boolean isOnTerminal) {
            this.location = location;
            this.isOnTerminal = isOnTerminal;
        }
    }

    /** Starts to watch a job. One that is not on the step's terminal gets no hangup, but may hold the step's output. */
    public void enter(ScriptLocation location, boolean isOnTerminal) {
        open.push(new Job(location, isOnTerminal));
    }

    /** Notes {@code trap '' HUP} or {@code set -m}, after which a closing terminal kills no job. */
    public void noteShieldingAll() {
        shieldsAll = true;
    }

    public void leave() {
        Job job = open.pop();
        job.programsBefore = programs;
        job.pausesBefore = pauses;
        job.workBefore = work;
        job.collectionsBefore = collections;
        job.unmountsBefore = unmounts;
        jobs.put(job.location.span(), job);
    }

    public void noteCommand(Invocation command, ExecutionContext context) {
        Behaviour behaviour = command.behaviour();
        Job job = open.peek();
        if (job == null) {
            // The write of `echo $! > pid` starts no program, and so gives a job no time.
            programs += command.isRedirection() ? 0 : 1;
            pauses += behaviour.has(Trait.PAUSES) ? 1 : 0;
            work += !command.isRedirection() && (behaviour.matters() || behaviour.effect() == Behaviour.Effect.QUERY)
                    ? 1
                    : 0;
            collections += behaviour.has(Trait.UNDOES) && behaviour.stakes() == Behaviour.Stakes.HARMLESS ? 1 : 0;
            noteUnmounts(behaviour);
        } else if (job.command == null && (job.isOnTerminal ? isMissed(behaviour) : mayNeverEnd(behaviour))) {
            job.command = command;
            job.isShielded = context.has(Mark.SHIELDED);
            job.holdsOutput = !context.has(Mark.OUTPUT_DIVERTED) || !context.has(Mark.ERRORS_DIVERTED);
        }
    }

    private void noteUnmounts(Behaviour behaviour) {
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.kind().equals(ObjectKind.MOUNT)
                    && (use.verb() == ObjectUse.Verb.DELETES || use.verb() == ObjectUse.Verb.CLEARS)) {
                unmounts++;
                unmounted.put(use.name().show(), unmounts);
            }
        }
    }

    /**
     * Whether a later unmount ends the job, as in {@code rclone mount r: /mnt/d & ...; umount /mnt/d}. A server such as {@code qemu-nbd}
     * does not name the folder, so any unmount counts for it.
     */
    private boolean isUnmounted(Job job, Invocation command) {
        return command.behaviour().has(Trait.SERVES_MOUNT)
                ? unmounts > job.unmountsBefore
                : command.words().stream()
                        .anyMatch(word -> unmounted.getOrDefault(word.show(), 0) > job.unmountsBefore);
    }

    /** Notes {@code wait} or {@code kill}. Which job it means is not followed, so it counts for all that have started. */
    public void noteCollection() {
        collections++;
    }

    /** Notes {@code exec >FILE}, after which no job holds the step's output. */
    public void noteRedirectingAll() {
        redirectsAll = true;
    }

    private static boolean isMissed(Behaviour behaviour) {
        return (behaviour.matters() && !behaviour.has(Trait.ROUTINE)) || behaviour.has(Trait.REBOOTS);
    }

    private static boolean endsByItself(Invocation command) {
        return !mayNeverEnd(command.behaviour()) && !command.behaviour().has(Trait.REBOOTS);
    }

    private static boolean mayNeverEnd(Behaviour behaviour) {
        return behaviour.effect() == Behaviour.Effect.UNKNOWN
                || (behaviour.waitsWithoutLimit() && behaviour.effect() != Behaviour.Effect.CHANGE);
    }

    public List<Hazard> lost() {
        List<Hazard> lost = new ArrayList<>();
        for (Job job : jobs.values()) {
            Hazard.JobEnd end = endOf(job);
            if (job.command != null
                    && end != null
                    && job.collectionsBefore == collections
                    && !isUnmounted(job, job.command)) {
                lost.add(new Hazard.LostJob(
                        job.location,
                        job.command,
                        end,
                        work > job.workBefore || (pauses > job.pausesBefore && endsByItself(job.command))));
            }
        }
        return lost;
    }

    private Hazard.@Nullable JobEnd endOf(Job job) {
        if (!job.isOnTerminal) {
            return job.holdsOutput && !redirectsAll ? Hazard.JobEnd.HOLDS_OUTPUT : null;
        }
        Invocation command = job.command;
        // A job that ends by itself is most likely done by the time the script has looked at its result.
        boolean mayBeDone =
                command != null && endsByItself(command) && programs - job.programsBefore > pauses - job.pausesBefore;
        if (shieldsAll || mayBeDone) {
            return null;
        }
        return !job.isShielded
                ? Hazard.JobEnd.HUNG_UP
                : programs == job.programsBefore ? Hazard.JobEnd.HUNG_UP_EARLY : null;
    }
}
