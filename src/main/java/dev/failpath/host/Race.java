package dev.failpath.host;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Prerequisites;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Cause;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A command that uses something new before anything has waited for it.
 *
 * @param reason says what may not be ready, as a clause of its own
 * @param cause is the same for all the races that one wait mends
 */
public record Race(Invocation command, String reason, Cause cause) {
    /** Returns the races against what the script itself starts, as in {@code docker run -d postgres; psql}. */
    public static List<Race> within(Trace trace) {
        Map<MachineObject, Invocation> starting = new HashMap<>();
        Set<Span> retried = trace.retriedCommands();
        List<Race> races = new ArrayList<>();
        for (Invocation command : trace.commands()) {
            Prerequisites prerequisites = command.behaviour().prerequisites();
            if (command.behaviour().has(Trait.PAUSES) || retried.contains(command.span())) {
                starting.clear();
            }
            prerequisites.awaits().forEach(use -> starting.remove(command.objectOf(use)));
            prerequisites.requires().stream()
                    .flatMap(use -> Stream.ofNullable(starting.get(command.objectOf(use))))
                    .findFirst()
                    .ifPresent(starter -> races.add(new Race(
                            command,
                            "what `" + starter.label() + "` starts on line "
                                    + starter.span().line() + " may not be ready yet",
                            new Cause.At(starter.span()))));
            prerequisites.starts().forEach(use -> starting.put(command.objectOf(use), command));
        }
        return races;
    }
}
