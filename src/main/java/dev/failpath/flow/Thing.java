package dev.failpath.flow;

import dev.failpath.command.Change;
import dev.failpath.command.Glob;
import dev.failpath.source.Hole;
import dev.failpath.source.Paths;
import dev.failpath.source.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that a target has or lacks: a path, a user, a namespace.
 *
 * @param host empty for the machine that the script runs on
 */
record Thing(String host, String kind, String name) {
    /** A file's execute permission. */
    static final String MODE = "mode";

    /** What a file should hold. A file that is empty, or holds an error page, exists without it. */
    static final String CONTENT = "content of a file";

    /** How the tables start the name of a path that stands for the files of an archive. */
    private static final String UNLISTED = "contents of ";

    /** Authors mix {@code ~/x} and {@code /home/ubuntu/x} freely, so all homes count as one. */
    private static final Pattern IN_A_HOME = Pattern.compile("^/(?:root|home/[^/]+)(?=/|$)");

    static Thing path(String host, String name) {
        return new Thing(host, Change.PATH, name);
    }

    static Thing of(Change change, State state, Context context, Run.Mode mode) {
        String name = change.namesPath()
                ? resolve(state.process().folder(), change.name(), mode)
                : nameOf(change.name(), mode);
        return new Thing(context.host(), change.verb() == Change.Verb.PREPARES ? MODE : change.kind(), name);
    }

    /** A path that starts with a hole is taken to be absolute. */
    static String resolve(String folder, Text path, Run.Mode mode) {
        String name = nameOf(path, mode);
        String home = name.equals("~") || name.startsWith("~/") ? ScriptFiles.HOME + name.substring(1) : name;
        String clean = Paths.clean(Paths.isAbsolute(home) ? Paths.fromStart(home) : folder + "/" + home);
        return IN_A_HOME.matcher(clean).replaceFirst(Matcher.quoteReplacement(ScriptFiles.HOME));
    }

    /** A value that varies, such as the name that {@code mktemp} prints, names another thing on the second run. */
    static String nameOf(Text text, Run.Mode mode) {
        return mode == Run.Mode.SECOND
                ? text.mapHoles(hole -> hole.varies() ? Hole.varying("next " + hole.name()) : hole)
                        .show()
                : text.show();
    }

    Thing as(String otherKind) {
        return new Thing(host, otherKind, name);
    }

    /** In other names, such as URLs, only a star is taken for a pattern. */
    boolean isPattern() {
        String plain = name.replace("[*]", "").replaceAll("\\$\\{[^}]*}", "");
        return isPath() ? Glob.isPattern(plain) : plain.contains("*");
    }

    boolean isPath() {
        return kind.equals(Change.PATH);
    }

    /** Whether this is the other thing or, for paths, lies inside it. */
    boolean isWithin(Thing other) {
        return host.equals(other.host)
                && kind.equals(other.kind)
                && (isPath() ? Paths.isWithin(name, other.name) : name.equals(other.name));
    }

    /** Whether this stands for the files of an archive that was unpacked where the other thing lies. */
    boolean isUnlistedBeside(Thing other) {
        return Paths.baseName(name).startsWith(UNLISTED) && Paths.folderOf(name).equals(Paths.folderOf(other.name));
    }

    /** The folder around a path; at the top, the path itself. */
    Thing parent() {
        int slash = name.lastIndexOf('/');
        return isPath() && slash > 0 ? path(host, name.substring(0, slash)) : this;
    }
}
