package dev.failpath.rule.script.fix;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells at which commands it would do harm to stop a script. Commands are related by the operands that they share: in
 * {@code mount d m; cp a m; umount m}, the last undoes the first, so the script must not stop at {@code cp}.
 */
final class StopHazards {

    private final List<Invocation> commands;
    private final Map<String, Integer> firstMentions = new HashMap<>();
    private final Set<Span> guarded;
    private boolean mayHoldLock;

    /** For each program, the index of its first command that stops or toggles something. */
    private final Map<String, Integer> firstToggleByProgram = new HashMap<>();

    /** The index of the first command that toggles something, whatever its program. */
    private int firstToggle;

    private final Set<Span> beforeTeardown = new HashSet<>();
    /** For a command before a teardown, the nearest command that removes or switches back what an earlier one set up. */
    private final Map<Span, Invocation> teardowns = new HashMap<>();

    private final Map<Span, Invocation> mayFail = new LinkedHashMap<>();

    private final Set<Span> framing = new HashSet<>();

    private record Teardown(Invocation command, int setUp) {}

    private StopHazards(List<Invocation> commands, Set<Span> guarded) {
        this.commands = commands;
        this.guarded = guarded;
    }

    /** {@code runsAgain} says whether the script may be run again on the same machine. */
    static StopHazards of(Trace trace, boolean runsAgain) {
        Map<Span, Invocation> byPlace = new LinkedHashMap<>();
        // Commands in a trap are left out, because a trap runs wherever the script stops.
        trace.commands().stream()
                .filter(command -> !command.usage().inTrap())
                .forEach(command -> byPlace.putIfAbsent(command.span(), command));
        StopHazards hazards = new StopHazards(
                List.copyOf(byPlace.values()), trace.statusUses().guarded());
        hazards.indexOperands();
        hazards.findTeardowns();
        hazards.findHarmlessFailures(trace, runsAgain);
        return hazards;
    }

    private void indexOperands() {
        for (int i = commands.size() - 1; i >= 0; i--) {
            for (String operand : operandsOf(commands.get(i))) {
                firstMentions.put(operand, i);
            }
        }
    }

    private void findHarmlessFailures(Trace trace, boolean runsAgain) {
        Set<String> inTraps = trace.commands().stream()
                .filter(command -> command.usage().inTrap())
                .flatMap(command -> operandsOf(command).stream())
                .collect(Collectors.toSet());
        for (int i = 0; i < commands.size(); i++) {
            Invocation command = commands.get(i);
            if (!command.usage().tested()
                    && !command.usage().background()
                    && (command.usage().quiet()
                            || command.behaviour().has(Trait.MAY_SAY_NO)
                            || hasPattern(command)
                            || (!guarded.contains(command.span()) && dependsOnExistingState(i, runsAgain)))) {
                mayFail.put(command.span(), command);
                // In `mkdir lock; trap 'rmdir lock' EXIT`, the trap undoes a command that may fail.
                mayHoldLock |= !Collections.disjoint(inTraps, operandsOf(command));
            }
        }
    }

    /**
     * Whether {@code set -e} would do harm: it could skip a teardown, or make a trap release a lock that another run
     * holds.
     */
    boolean forbidsErrexit() {
        return mayHoldLock || !beforeTeardown.isEmpty();
    }

    @Nullable
    Invocation teardownAfter(Invocation command) {
        return teardowns.get(command.span());
    }

    /** Whether the command is a teardown, or sets up what one removes again. The script is there for what lies between. */
    boolean framesWork(Invocation command) {
        return framing.contains(command.span());
    }

    boolean comesBeforeTeardown(Invocation command) {
        return beforeTeardown.contains(command.span());
    }

    /**
     * The unchecked commands that can fail on a good run: those whose work may be done already ({@code mkdir}, {@code
     * docker stop}), those that may have nothing to work on, and those whose errors the author discards.
     */
    Collection<Invocation> mayFailHarmlessly() {
        return mayFail.values();
    }

    boolean mayFailHarmlessly(Invocation command) {
        return mayFail.containsKey(command.span());
    }

    /**
     * Marks the commands between a set-up and its teardown. It walks backwards, keeping the earliest set-up whose
     * teardown lies ahead.
     */
    private void findTeardowns() {

        int earliest = commands.size();
        for (int i = commands.size() - 1; i >= 0; i--) {
            Behaviour behaviour = commands.get(i).behaviour();
            if (behaviour.has(Trait.UNDOES) || behaviour.has(Trait.TOGGLES)) {
                firstToggleByProgram.put(behaviour.program(), i);
            }
            if (behaviour.has(Trait.TOGGLES)) {
                firstToggle = i;
            }
            // A job that was started must still be stopped or waited for.
            earliest = commands.get(i).usage().background() ? i : earliest;
        }
        boolean workFollows = false;
        // The teardowns that lie ahead, nearest first, each with the index of its set-up.
        Deque<Teardown> ahead = new ArrayDeque<>();
        for (int i = commands.size() - 1; i >= 0; i--) {
            Behaviour behaviour = commands.get(i).behaviour();
            if (i > earliest && behaviour.matters()) {
                beforeTeardown.add(commands.get(i).span());
            }
            while (!ahead.isEmpty() && ahead.element().setUp() >= i) {
                ahead.pop();
            }
            if (!ahead.isEmpty()) {
                teardowns.put(commands.get(i).span(), ahead.element().command());
            }
            int setUp = setUpOf(i, workFollows);
            if (setUp < i && releases(i, setUp)) {
                ahead.push(new Teardown(commands.get(i), setUp));
                if (setUp >= 0) {
                    framing.add(commands.get(setUp).span());
                    framing.add(commands.get(i).span());
                }
            }
            earliest = Math.min(earliest, setUp);
            workFollows |= behaviour.matters() && !removes(behaviour);
        }
    }

    /**
     * Returns the index of the command that this command undoes. That is -1 for something from before the script, and
     * the command's own index if it undoes nothing.
     */
    private int setUpOf(int index, boolean workFollows) {
        Behaviour behaviour = commands.get(index).behaviour();
        int mention = firstMentionOf(index);
        Behaviour first = commands.get(mention).behaviour();
        if (!behaviour.matters() && !removes(behaviour)) {
            return index;
        }
        // A toggle is undone by its opposite: `systemctl start` after `systemctl stop`, or `swapon` after `swapoff`.
        int toggle = behaviour.has(Trait.TOGGLES)
                ? firstToggle
                : firstToggleByProgram.getOrDefault(behaviour.program(), index);
        toggle = isSame(toggle, index) ? index : toggle;
        if (removes(behaviour)) {
            // What a closing `rm` or a `kubectl delete` removes may have been there from the start.
            boolean mayPrepare = workFollows && behaviour.stakes() != Behaviour.Stakes.LEAK;
            return Math.min(toggle, mayPrepare || makes(first) ? mention : -1);
        }
        // In `helm upgrade a; if ! healthy; then helm rollback a; fi`, the rollback may be there for a failed upgrade.
        if (!isSame(mention, index)
                && first.matters()
                && guarded.contains(commands.get(index).span())
                && !guarded.contains(commands.get(mention).span())) {
            return mention - 1;
        }
        // A move can be undone by another: `mv a.bak a` after `mv a a.bak`.
        boolean restores = makes(behaviour) && has(first, ObjectUse.Verb.DELETES) && makes(first);
        return Math.min(toggle, restores ? mention : index);
    }

    /**
     * Whether a command plainly releases what the script itself set up or was handed: not one of a row of deletions, and not
     * a rollback behind a test. Only such a command belongs in a trap.
     */
    private boolean releases(int index, int setUp) {
        Behaviour behaviour = commands.get(index).behaviour();
        if (guarded.contains(commands.get(index).span())) {
            return false;
        }
        if (setUp < 0) {
            return behaviour.isLocalHousekeeping() && removes(behaviour) && index == commands.size() - 1;
        }
        Behaviour first = commands.get(setUp).behaviour();
        return removes(behaviour)
                ? !removes(first)
                : first.has(Trait.TOGGLES) || (first.has(Trait.UNDOES) && firstMentionOf(index) == setUp);
    }

    private boolean isSame(int one, int other) {
        return shown(commands.get(one)).equals(shown(commands.get(other)));
    }

    private static List<String> shown(Invocation command) {
        return command.words().stream().map(Text::show).toList();
    }

    /**
     * Whether a file command has a pattern, as in {@code cp *.conf d}. It then fails if the pattern matches nothing.
     */
    private static boolean hasPattern(Invocation command) {
        return command.behaviour().isLocalHousekeeping()
                && command.behaviour().matters()
                && command.words().stream().anyMatch(word -> word.chars().matches("\\S*\\*\\S*"));
    }

    private boolean dependsOnExistingState(int index, boolean runsAgain) {
        Behaviour behaviour = commands.get(index).behaviour();
        int first = firstMentionOf(index);
        boolean followsRemoval = first < index && removes(commands.get(first).behaviour());
        boolean followsMaking = first < index && makes(commands.get(first).behaviour());
        return behaviour.has(Trait.UNDOES)
                || (has(behaviour, ObjectUse.Verb.DELETES) && !followsMaking)
                || (has(behaviour, ObjectUse.Verb.CREATES)
                        && !followsRemoval
                        && (runsAgain || behaviour.isLocalHousekeeping()));
    }

    private int firstMentionOf(int index) {
        return operandsOf(commands.get(index)).stream()
                .mapToInt(operand -> firstMentions.getOrDefault(operand, index))
                .min()
                .orElse(index);
    }

    private static Set<String> operandsOf(Invocation command) {
        Set<String> operands = new HashSet<>();
        command.words().stream()
                .skip(1)
                .map(Text::show)
                .filter(word -> !word.startsWith("-"))
                .forEach(operands::add);
        List.of(command.behaviour().label().split(" ", -1)).forEach(operands::remove);
        command.behaviour().objectUses().forEach(use -> operands.add(use.name().show()));
        return operands;
    }

    private static boolean removes(Behaviour behaviour) {
        return behaviour.has(Trait.UNDOES)
                || (behaviour.stakes() == Behaviour.Stakes.LEAK && behaviour.effect() == Behaviour.Effect.CHANGE)
                || ((has(behaviour, ObjectUse.Verb.DELETES) || has(behaviour, ObjectUse.Verb.CLEARS))
                        && !makes(behaviour)
                        && !behaviour.has(Trait.TRANSFERS));
    }

    private static boolean makes(Behaviour behaviour) {
        return behaviour.objectUses().stream().anyMatch(use -> use.verb().makes());
    }

    private static boolean has(Behaviour behaviour, ObjectUse.Verb verb) {
        return behaviour.objectUses().stream().anyMatch(use -> use.verb() == verb);
    }
}
