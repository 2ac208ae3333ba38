package dev.failpath.flow;

import dev.failpath.command.Change;
import dev.failpath.command.Glob;
import dev.failpath.source.Hole;
import dev.failpath.source.Paths;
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
record Thing(String host, String kind, String name) implements Comparable<Thing> {
    /** A file's execute permission. */
    static final String MODE = "mode";

    private static final String NEXT = "next ";
    private static final int LONGEST_PATH = 1000;

    /** What a file should hold. A file that is empty, or holds an error page, exists without it. */
    static final String CONTENT = "content of a file";

    /** How the tables start the name of a path that stands for the files of an archive. */
    private static final String UNLISTED = "contents of ";

    /** Authors mix {@code ~/x} and {@code /home/ubuntu/x} freely, so all homes count as one. */
    private static final Pattern IN_A_HOME = Pattern.compile("^/(?:root|home/[^/]+)(?=/|$)");

    static Thing path(String host, String name) {
        return new Thing(host, Change.PATH, name);
    }

    static Thing of(Change change, State state, Context context, ScriptRun.Mode mode) {
        String name = change.namesPath()
                ? resolve(state.process().folder(), change.name(), mode)
                : nameOf(change.name(), mode);
        return new Thing(context.host(), change.verb() == Change.Verb.PREPARES ? MODE : change.kind(), name);
    }

    /** A path that starts with a hole is taken to be absolute. */
    static String resolve(String folder, Text path, ScriptRun.Mode mode) {
        String name = nameOf(path, mode);
        String home = name.equals("~") || name.startsWith("~/") ? ScriptFiles.HOME + name.substring(1) : name;
        String clean = Paths.clean(Paths.isAbsolute(home) ? Paths.fromStart(home) : folder + "/" + home);
        if (clean.length() > LONGEST_PATH) {
            return "${path " + clean.hashCode() + "}";
        }
        return clean.startsWith("/root") || clean.startsWith("/home/")
                ? IN_A_HOME.matcher(clean).replaceFirst(Matcher.quoteReplacement(ScriptFiles.HOME))
                : clean;
    }

    /** A value that varies, such as the name that {@code mktemp} prints, names another thing on the second run. */
    static String nameOf(Text text, ScriptRun.Mode mode) {
        return mode == ScriptRun.Mode.SECOND
                ? text.mapHoles(hole -> hole.varies() ? Hole.varying(NEXT + hole.name()) : hole)
                        .show()
                : text.show();
    }

    /** In this order, all that lies in a folder stands together. */
    @Override
    public int compareTo(Thing other) {
        int order = kind.compareTo(other.kind);
        order = order != 0 ? order : host.compareTo(other.host);
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** The keys that are this thing, lie inside it, or match it as a pattern. */
    <V> List<Thing> coveredIn(TreePMap<Thing, V> map) {
        boolean isPattern = isPattern();
        String prefix = isPattern ? name.split("[*?\\[]", 2)[0] : name + "/";
        List<Thing> covered = new ArrayList<>(!isPattern && map.containsKey(this) ? List.of(this) : List.of());
        Thing next = isPattern || isPath() ? map.ceilingKey(new Thing(host, kind, prefix)) : null;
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
    List<Thing> lineage() {
        List<Thing> all = new ArrayList<>(List.of(this));
        for (Thing inner = this; !inner.parent().equals(inner); inner = inner.parent()) {
            all.add(inner.parent());
        }
        return all;
    }

    Thing as(String otherKind) {
        return new Thing(host, otherKind, name);
    }

    /** In other names, such as URLs, only a star is taken for a pattern. */
    boolean isPattern() {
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
    boolean isOfTheSystem() {
        return Stream.of("/etc/", "/usr/", "/lib/", "/dev/", ScriptFiles.HOME + "/.")
                .anyMatch(name::startsWith);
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

    /** A pattern for the files of the archives that were unpacked where this path lies. */
    Thing unlistedNeighbours() {
        return path(host, Paths.clean(Paths.folderOf(name) + "/" + UNLISTED + "*"));
    }

    /** The folder around a path; at the top, the path itself. */
    Thing parent() {
        int slash = name.lastIndexOf('/');
        return isPath() && slash > 0 ? path(host, name.substring(0, slash)) : this;
    }
}
