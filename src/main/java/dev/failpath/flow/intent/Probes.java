package dev.failpath.flow.intent;

import dev.failpath.command.Change;
import dev.failpath.flow.machine.FileContents;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.regex.Pattern;

/** Answers a script's questions about its target from what is known of it. */
public final class Probes {
    private static final Pattern MARKER =
            Pattern.compile("(?i)(done|provisioned|installed|initiali[sz]ed|completed?|marker|stamp)$");

    private Probes() {}

    /**
     * Where nothing is known, and no command may have made the thing unnoticed, a second run gets the same answer as
     * the first. That is how a guard on a marker that is never written is seen to guard nothing.
     */
    public static ExitStatus exists(MachineObject thing, Text written, PathState state) {
        if (state.fault() != null && state.fault().missing().stream().anyMatch(thing::isWithin)) {
            return ExitStatus.FAULT;
        }
        MachineState.Fact fact = thing.isPattern() ? null : state.target().factOf(thing);
        if (fact != null && fact.ground() != MachineState.Ground.MAYBE_MADE) {
            return ExitStatus.of(fact.present());
        }
        boolean steady = fact == null
                && (!state.target().mayHide(thing) || isMisspeltMarker(thing, state.target()))
                && written.holes().stream().noneMatch(Hole::varies)
                && !written.chars().contains("*");
        return ExitStatus.open(new ExitStatus.Doubt(steady, thing, true));
    }

    /** No other program writes a script's marker, and the script itself has written one by another name. */
    private static boolean isMisspeltMarker(MachineObject tested, MachineState target) {
        return MARKER.matcher(tested.name()).find()
                && target.facts().keySet().stream()
                        .anyMatch(made -> made.kind().equals(Change.FILE)
                                && made.as(Change.PATH).parent().equals(tested.parent())
                                && MARKER.matcher(made.name()).find());
    }

    /** Whether a search finds the pattern in what scripts wrote to the file. */
    public static ExitStatus holds(MachineObject file, Text pattern, PathState state, Budget budget) {
        if (state.fault() != null
                && (state.fault().missing().contains(file)
                        || state.fault().missing().contains(file.as(MachineObject.CONTENT)))) {
            return ExitStatus.FAULT;
        }
        String sought = pattern.show().replaceAll("^\\^|\\$$|\\\\(?=\\W)", "");
        List<FileContents.Part> contents = state.target().files().of(file);
        contents.forEach(content -> budget.spend((long) content.text().length() * sought.length()));
        if (contents.stream().anyMatch(content -> content.text().show().contains(sought))) {
            return ExitStatus.OK;
        }
        boolean plainlyAbsent = !contents.isEmpty()
                && pattern.isKnown()
                && sought.matches("[\\w ./:=@,'\"-]+")
                && contents.stream()
                        .allMatch(content -> content.text().isKnown() && !resembles(content.text(), sought));
        return ExitStatus.open(new ExitStatus.Doubt(plainlyAbsent, null, true));
    }

    /** Leaves room for {@code -i}, and for a dot that matches any character. */
    private static boolean resembles(Text content, String sought) {
        return Pattern.compile("(?i)" + sought).matcher(content.chars()).find();
    }
}
