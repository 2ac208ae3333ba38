package dev.failpath.flow.state;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;

/**
 * A shell's working folder.
 *
 * @param path a clean path, in which a hole reads <code>${name}</code>
 * @param origin the origin of the hole that the path starts with, which {@code $PWD} passes on
 */
public record WorkingFolder(String path, Hole.Origin origin) {
    public static final WorkingFolder HOME = of(MachineObject.HOME);

    /** The folder after {@code cd -} or {@code popd}. */
    public static final WorkingFolder PREVIOUS = of("${OLDPWD}");

    /** The folder where two paths that were in different folders have been joined. */
    public static final WorkingFolder UNKNOWN = of("${PWD}");

    public static WorkingFolder of(String path) {
        return new WorkingFolder(path, new Hole.Input());
    }

    public String resolve(Text other, int runNumber) {
        return MachineObject.resolve(path, other, runNumber);
    }

    /** Returns the folder after {@code cd} with this operand. */
    public WorkingFolder entering(Text operand, int runNumber) {
        String entered = resolve(operand, runNumber);
        if (operand.chars().indexOf(Text.HOLE) == 0) {
            return new WorkingFolder(entered, operand.holes().get(0).origin());
        }
        boolean isRelative =
                !operand.chars().startsWith("/") && !operand.chars().startsWith("~");
        return isRelative ? new WorkingFolder(entered, origin) : of(entered);
    }

    /** Returns the value of {@code $PWD}. It starts with a hole or a slash, so it means the same after any {@code cd}. */
    public Text absolute(Span at) {
        String whole = PosixPaths.isAbsolute(path) ? path : "${" + PosixPaths.WORKING_FOLDER + "}/" + path;
        int end = whole.indexOf('}');
        return whole.startsWith("/") || end < 0
                ? Text.of(whole, at)
                : Text.of(Hole.named(whole.substring(2, end)).withOrigin(origin), at)
                        .plus(Text.of(whole.substring(end + 1), at));
    }
}
