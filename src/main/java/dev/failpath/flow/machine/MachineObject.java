package dev.failpath.flow.machine;

import dev.failpath.command.Change;
import dev.failpath.command.Glob;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pcollections.TreePMap;

/**
 * Something that a target has or lacks: a path, a user, a namespace.
 *
 * @param host empty for the machine that the script runs on
 */
public record MachineObject(String host, String kind, String name) implements Comparable<MachineObject> {
    /** A file's execute permission. */
    public static final String MODE = "mode";

    private static final String NEXT = "next ";
    private static final int LONGEST_PATH = 1000;

    /** What a file should hold. A file that is empty, or holds an error page, exists without it. */
    public static final String CONTENT = "content of a file";

    /** How the tables start the name of a path that stands for the files of an archive. */
    private static final String UNLISTED = "contents of ";

    /** Authors mix {@code ~/x} and {@code /home/ubuntu/x} freely, so all homes count as one. */
    private static final Pattern IN_A_HOME = Pattern.compile("^/(?:root|home/[^/]+)(?=/|$)");

    public static MachineObject path(String host, String name) {
        return new MachineObject(host, Change.PATH, name);
    }

    public static MachineObject of(Change change, PathState state, ExecutionContext context, ScriptPass.Mode mode) {
        String name = change.namesPath()
                ? resolve(state.process().folder(), change.name(), mode)
                : nameOf(change.name(), mode);
        return new MachineObject(context.host(), change.verb() == Change.Verb.PREPARES ? MODE : change.kind(), name);
    }

    /** A path that starts with a hole is taken to be absolute. */
    public static String resolve(String folder, Text path, ScriptPass.Mode mode) {
        String name = nameOf(path, mode);
        String home = name.equals("~") || name.startsWith("~/") ? ScriptFiles.HOME + name.substring(1) : name;
        String clean = PosixPaths.clean(PosixPaths.isAbsolute(home) ? PosixPaths.fromStart(home) : folder + "/" + home);
        if (clean.length() > LONGEST_PATH) {
            return "${path " + clean.hashCode() + "}";
        }
        return clean.startsWith("/root") || clean.startsWith("/home/")
                ? IN_A_HOME.matcher(clean).replaceFirst(Matcher.quoteReplacement(ScriptFiles.HOME))
                : clean;
    }

    /** A value that varies, such as the name that {@code mktemp} prints, names another thing on the second run. */
    static String nameOf(Text text, ScriptPass.Mode mode) {
        return mode == ScriptPass.Mode.SECOND
                ? text.mapHoles(hole -> hole.varies() ? Hole.varying(NEXT + hole.name()) : hole)
                        .show()
                : text.show();
    }

    /** In this order, all that lies in a folder stands together. */
    @Override
    public int compareTo(MachineObject other) {
        int order = kind.compareTo(other.kind);
        order = order != 0 ? order : host.compareTo(other.host);
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** The keys that are this thing, lie inside it, or match it as a pattern. */
    <V> List<MachineObject> coveredIn(TreePMap<MachineObject, V> map) {
        boolean isPattern = isPattern();
        String prefix = isPattern ? name.split("[*?\\[]", 2)[0] : name + "/";
        List<MachineObject> covered = new ArrayList<>(!isPattern && map.containsKey(this) ? List.of(this) : List.of());
        MachineObject next = isPattern || isPath() ? map.ceilingKey(new MachineObject(host, kind, prefix)) : null;
        for (;
                next != null && next.kind.equals(kind) && next.host.equals(host) && next.name.startsWith(prefix);
                next = map.higherKey(next)) {
            if (!isPattern || next.equals(this) || Glob.matches(name + "*", next.name)) {
                covered.add(next);
            }
        }
        return covered;
    }

    /** Itself, and then the folders around it. */
    public List<MachineObject> lineage() {
        List<MachineObject> all = new ArrayList<>(List.of(this));
        for (MachineObject inner = this; !inner.parent().equals(inner); inner = inner.parent()) {
            all.add(inner.parent());
        }
        return all;
    }

    public MachineObject as(String otherKind) {
        return new MachineObject(host, otherKind, name);
    }

    /** In other names, such as URLs, only a star is taken for a pattern. */
    public boolean isPattern() {
        if (!Glob.isPattern(name)) {
            return false;
        }
        String plain = name.replace("[*]", "").replaceAll("\\$\\{[^}]*}", "");
        return isPath() ? Glob.isPattern(plain) : plain.contains("*");
    }

    /** Whether its name holds a value that varies, as a second run saw it. A third run sees yet another. */
    boolean isOfSecondRun() {
        return name.contains("${" + NEXT);
    }

    /** Whether it lies where packages and installers keep files, or is a profile or the like in a home folder. */
    public boolean isOfTheSystem() {
        return Stream.of("/etc/", "/usr/", "/lib/", "/dev/", ScriptFiles.HOME + "/.")
                .anyMatch(name::startsWith);
    }

    public boolean isPath() {
        return kind.equals(Change.PATH);
    }

    /** Whether this is the other thing or, for paths, lies inside it. */
    public boolean isWithin(MachineObject other) {
        return host.equals(other.host)
                && kind.equals(other.kind)
                && (isPath() ? PosixPaths.isWithin(name, other.name) : name.equals(other.name));
    }

    /** A pattern for the files of the archives that were unpacked where this path lies. */
    MachineObject unlistedNeighbours() {
        return path(host, PosixPaths.clean(PosixPaths.folderOf(name) + "/" + UNLISTED + "*"));
    }

    /** The folder around a path; at the top, the path itself. */
    public MachineObject parent() {
        int slash = name.lastIndexOf('/');
        return isPath() && slash > 0 ? path(host, name.substring(0, slash)) : this;
    }
}
