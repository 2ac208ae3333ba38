package dev.failpath.flow.intent;

import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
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

/** Answers a script's probes, such as {@code test -f} and {@code grep}, from what is known of the machine. */
public final class Probes {

    private Probes() {}

    /**
     * Returns the status of a test for the object's presence. If nothing is known of the object, and no command may
     * have made it unnoticed, a rerun gets the same answer as the first run. So {@code [ -f done ] || cmd} guards
     * nothing if {@code done} is never written.
     */
    public static ExitStatus exists(MachineObject object, Text written, PathState state) {
        if (state.failure() != null && state.failure().missing().stream().anyMatch(object::isWithin)) {
            return ExitStatus.FAILURE;
        }
        MachineState.Fact fact = object.isPattern() ? null : state.machine().factOf(object);
        if (fact != null && fact.evidence() != MachineState.Evidence.MAYBE_MADE) {
            return ExitStatus.of(fact.present());
        }
        boolean steady = fact == null
                && (!state.machine().mayHide(object) || isMisspeltMarker(object, state.machine()))
                && written.holes().stream().noneMatch(Hole::varies)
                && !written.chars().contains("*");
        return ExitStatus.open(new ExitStatus.Uncertainty(steady, object, true));
    }

    /**
     * Whether the script tests for one marker file and has written another beside it. No other program writes a
     * script's markers, so the tested one never appears.
     */
    private static boolean isMisspeltMarker(MachineObject tested, MachineState machine) {
        return Conventions.isMarkerFile(tested.name())
                && machine.facts().keySet().stream()
                        .anyMatch(made -> made.kind() == ObjectKind.OfPath.FILE
                                && made.as(ObjectKind.OfPath.PATH).parent().equals(tested.parent())
                                && Conventions.isMarkerFile(made.name()));
    }

    /** Returns the status of a search for the pattern in what scripts wrote to the file. */
    public static ExitStatus holds(MachineObject file, Text pattern, PathState state, Budget budget) {
        if (state.failure() != null
                && (state.failure().missing().contains(file)
                        || state.failure().missing().contains(file.as(ObjectKind.OfPath.CONTENT)))) {
            return ExitStatus.FAILURE;
        }
        String sought = pattern.show().replaceAll("^\\^|\\$$|\\\\(?=\\W)", "");
        List<FileContents.Part> contents = state.machine().files().of(file);
        contents.forEach(content -> budget.spend((long) content.text().length() * sought.length()));
        if (contents.stream().anyMatch(content -> content.text().show().contains(sought))) {
            return ExitStatus.OK;
        }
        boolean plainlyAbsent = !contents.isEmpty()
                && pattern.isKnown()
                && sought.matches("[\\w ./:=@,'\"-]+")
                && contents.stream()
                        .allMatch(content -> content.text().isKnown() && !resembles(content.text(), sought));
        boolean steady = plainlyAbsent || (contents.isEmpty() && isWrittenElsewhere(file, sought, state.machine()));
        return ExitStatus.open(new ExitStatus.Uncertainty(steady, null, true));
    }

    /**
     * Whether the script searches one file and writes the text to another, as in {@code grep -q x a || echo x >> b}. It must
     * have done nothing but write files, since {@code useradd} or {@code mount} would change the searched file unseen.
     */
    private static boolean isWrittenElsewhere(MachineObject searched, String sought, MachineState machine) {
        return !machine.mayHide(searched)
                && machine.files().anyContains(sought)
                && machine.facts().keySet().stream().allMatch(object -> object.kind() instanceof ObjectKind.OfPath)
                && !searched.name().replace(MachineObject.HOME, "").contains("${")
                && machine.files().parts().keySet().stream()
                        .noneMatch(file ->
                                file.name().replace(MachineObject.HOME, "").contains("${"));
    }

    /**
     * Whether the content matches loosely, as it would with {@code grep -i} or with a dot that matches any character.
     */
    private static boolean resembles(Text content, String sought) {
        return Pattern.compile("(?i)" + sought).matcher(content.chars()).find();
    }
}
