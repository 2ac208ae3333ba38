package dev.failpath.flow.machine;

import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.command.Locations;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import org.pcollections.TreePMap;

/**
 * Something that a machine has or lacks: a path, a user, a namespace.
 *
 * @param machine the remote machine that has the object; empty for the machine that the script starts on
 * @param name a hole in it reads <code>${name}</code>
 */
public record MachineObject(String machine, ObjectKind kind, String name) implements Comparable<MachineObject> {
    /** The start of every path in a home folder. Authors mix {@code ~/x} and {@code /home/ubuntu/x}, so all homes are one. */
    public static final String HOME = "${HOME}";

    /** The number of a script's first run on a machine. */
    public static final int FIRST_RUN = 1;

    private static final int LONGEST_PATH = 1000;

    public static MachineObject path(String machine, String name) {
        return new MachineObject(machine, ObjectKind.OfPath.PATH, name);
    }

    /** Returns the object that a command changes when it runs in the given working folder. */
    public static MachineObject changedBy(ObjectUse use, String machine, String folder, int runNumber) {
        int colon = use.kind() == ObjectKind.OfPath.LOCATION ? Locations.colonIn(use.name()) : -1;
        if (colon > 0) {
            return path(
                    Locations.hostOf(use.name().slice(0, colon)).show(),
                    resolve(HOME, use.name().from(colon + 1), runNumber));
        }
        if (use.kind() == ObjectKind.OfPath.LOCATION) {
            return path(machine, resolve(folder, use.name(), runNumber));
        }
        String name = use.namesPath() ? resolve(folder, use.name(), runNumber) : nameOf(use.name(), runNumber);
        return new MachineObject(
                machine, use.verb() == ObjectUse.Verb.PREPARES ? ObjectKind.OfPath.MODE : use.kind(), name);
    }

    /** Returns the clean form of a path as seen from a folder. A path that starts with a hole is taken to be absolute. */
    public static String resolve(String folder, Text path, int runNumber) {
        String name = nameOf(path, runNumber);
        String home = name.equals("~") || name.startsWith("~/")
                ? HOME + name.substring(1)
                : name.startsWith("$HOME/") ? HOME + name.substring("$HOME".length()) : name;
        String clean = PosixPaths.clean(
                PosixPaths.isAbsolute(home) ? PosixPaths.stripWorkingFolder(home) : folder + "/" + home);
        if (clean.length() > LONGEST_PATH) {
            return "${path " + clean.hashCode() + "}";
        }
        int homeLength = clean.startsWith("/") ? Conventions.homeFolderLength(clean) : 0;
        return homeLength == 0 ? clean : HOME + clean.substring(homeLength);
    }

    /** A value that varies, such as the name that {@code mktemp} prints, names another object on each run. */
    private static String nameOf(Text text, int runNumber) {
        return runNumber == FIRST_RUN
                ? text.show()
                : text.mapHoles(hole -> hole.varies() ? Hole.varying("run " + runNumber + " " + hole.name()) : hole)
                        .show();
    }

    /** Sorts by kind, machine and name, so that the paths inside one folder are adjacent in a sorted map. */
    @Override
    public int compareTo(MachineObject other) {
        int order = kind.word().compareTo(other.kind.word());
        order = order != 0 ? order : machine.compareTo(other.machine);
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** Returns the map's keys that equal this object, lie inside it, or match it as a pattern. */
    <V> List<MachineObject> coveredIn(TreePMap<MachineObject, V> map) {
        boolean isPattern = isPattern();
        String prefix = isPattern ? name.split("[*?\\[]", 2)[0] : name + "/";
        List<MachineObject> covered = new ArrayList<>(!isPattern && map.containsKey(this) ? List.of(this) : List.of());
        MachineObject next = isPattern || isPath() ? map.ceilingKey(new MachineObject(machine, kind, prefix)) : null;
        for (;
                next != null && next.kind.equals(kind) && next.machine.equals(machine) && next.name.startsWith(prefix);
                next = map.higherKey(next)) {
            if (!isPattern || next.equals(this) || Glob.matches(name + "*", next.name)) {
                covered.add(next);
            }
        }
        return covered;
    }

    /** Returns this object and the folders around it, innermost first: {@code /a/b/c}, {@code /a/b}, {@code /a}. */
    public List<MachineObject> withAncestors() {
        List<MachineObject> all = new ArrayList<>(List.of(this));
        for (MachineObject inner = this; !inner.parent().equals(inner); inner = inner.parent()) {
            all.add(inner.parent());
        }
        return all;
    }

    public MachineObject as(ObjectKind otherKind) {
        return new MachineObject(machine, otherKind, name);
    }

    /** Whether the name is a glob pattern. In a name that is no path, such as a URL, only {@code *} counts. */
    public boolean isPattern() {
        if (!Glob.isPattern(name)) {
            return false;
        }
        String plain = name.replace("[*]", "").replaceAll("\\$\\{[^}]*}", "");
        return isPath() ? Glob.isPattern(plain) : plain.contains("*");
    }

    public boolean isPath() {
        return kind == ObjectKind.OfPath.PATH;
    }

    /** Whether this object is the other one or, for paths, lies inside it. */
    public boolean isWithin(MachineObject other) {
        return machine.equals(other.machine)
                && kind.equals(other.kind)
                && (isPath() ? PosixPaths.isWithin(name, other.name) : name.equals(other.name));
    }

    /** Whether this path, which may be a pattern, lies in the same folder as the other. */
    boolean isBeside(MachineObject other) {
        String folder = PosixPaths.folderOf(name);
        String otherFolder = PosixPaths.folderOf(other.name);
        return machine.equals(other.machine) && (folder.equals(otherFolder) || Glob.matches(folder, otherFolder));
    }

    /** Returns the folder around a path. A top-level path, or an object of another kind, is its own parent. */
    public MachineObject parent() {
        int slash = name.lastIndexOf('/');
        return isPath() && slash > 0 ? path(machine, name.substring(0, slash)) : this;
    }
}
