package dev.failpath.flow.state;

import dev.failpath.flow.machine.PersistentMaps;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * The variables of one shell. Each value is a list: a scalar has one element, and a variable that was unset has none. A
 * variable that is not in the map comes from the environment, and is unknown.
 *
 * @param locals the names that the running function has declared local
 */
public record ShellVariables(
        TreePMap<String, List<Text>> values,
        PSet<String> exported,
        PSet<String> locals,
        TreePMap<InternalVariable, List<Text>> internals) {
    public static final ShellVariables NONE =
            new ShellVariables(TreePMap.empty(), TreePSet.empty(), TreePSet.empty(), TreePMap.empty());

    /** The special parameters {@code $@} and {@code $0} are kept among the variables, under their own names. */
    public static final String ARGUMENTS = "@";

    public static final String SCRIPT_NAME = "0";

    private static final int LONGEST_VALUE = 100_000;
    private static final Limit TOO_LONG =
            new Limit("a shell variable in it is longer than the limit of " + LONGEST_VALUE + " characters");

    public @Nullable List<Text> get(String name) {
        return values.get(name);
    }

    public @Nullable List<Text> get(InternalVariable key) {
        return internals.get(key);
    }

    /** Returns the variable that holds a parameter's value: {@code $1}, {@code $*} and {@code $#} all read {@code $@}. */
    public static String variableOf(String parameter) {
        return isPosition(parameter) || parameter.equals("*") || parameter.equals("#") ? ARGUMENTS : parameter;
    }

    /** Whether the parameter is a positional one, such as {@code 1}. */
    public static boolean isPosition(String parameter) {
        return parameter.length() <= 4 && Numbers.isNatural(parameter) && !parameter.startsWith("0");
    }

    /** Whether the parameter's value comes from the path's status or working folder, and not from a variable. */
    public static boolean isComputed(String parameter) {
        return parameter.equals("?") || parameter.equals("PIPESTATUS") || parameter.equals("PWD");
    }

    int size() {
        return values.size() + internals.size();
    }

    /** Returns the variables behind a wrapper that resets the environment. {@code assigned} are the names set in front of it. */
    public ShellVariables afterReset(Set<String> assigned, Span wrapper) {
        List<Text> dropped = Stream.concat(exported.stream(), assigned.stream())
                .map(name -> Text.of(name, wrapper))
                .toList();
        return new ShellVariables(
                NONE.values,
                NONE.exported,
                NONE.locals,
                NONE.internals.plus(InternalVariable.DROPPED_VARIABLES, dropped));
    }

    public boolean wasDropped(String name) {
        return internals.getOrDefault(InternalVariable.DROPPED_VARIABLES, List.of()).stream()
                .anyMatch(dropped -> dropped.chars().equals(name));
    }

    public List<Text> arguments() {
        return values.getOrDefault(ARGUMENTS, List.of());
    }

    public ShellVariables with(String name, List<Text> value) {
        long size = 0;
        for (int i = 0; i < value.size(); i++) {
            size += value.get(i).weight() + 10;
        }
        List<Text> kept = size > LONGEST_VALUE
                ? List.of(Text.of(
                        new Hole(name, false, true, Set.of(TOO_LONG)),
                        value.get(0).span()))
                : value;
        return new ShellVariables(values.plus(name, kept), exported, locals, internals);
    }

    public ShellVariables with(String name, Text value) {
        return with(name, List.of(value));
    }

    public ShellVariables with(InternalVariable key, Text value) {
        return new ShellVariables(values, exported, locals, internals.plus(key, List.of(value)));
    }

    public ShellVariables exporting(String name) {
        return new ShellVariables(values, exported.plus(name), locals, internals);
    }

    public ShellVariables exporting(Map<String, Text> environment) {
        ShellVariables result = this;
        for (Map.Entry<String, Text> entry : environment.entrySet()) {
            result = result.with(entry.getKey(), entry.getValue()).exporting(entry.getKey());
        }
        return result;
    }

    public ShellVariables declaringLocal(String name) {
        return new ShellVariables(values, exported, locals.plus(name), internals);
    }

    public ShellVariables enteringFunction(List<Text> arguments) {
        return new ShellVariables(values, exported, TreePSet.singleton(ARGUMENTS), internals)
                .with(ARGUMENTS, arguments);
    }

    public ShellVariables returningTo(ShellVariables caller) {
        return new ShellVariables(restoring(locals, caller).values, exported, caller.locals, internals);
    }

    /** Returns the named variables as they were before, and all others as they are now. */
    public ShellVariables restoring(Iterable<String> names, ShellVariables before) {
        TreePMap<String, List<Text>> restored = values;
        for (String name : names) {
            restored = PersistentMaps.with(restored, name, before.get(name));
        }
        return new ShellVariables(restored, exported, locals, internals);
    }

    /** Returns the variables that a child process inherits. */
    public ShellVariables environment() {
        return new ShellVariables(
                        NONE.values,
                        exported,
                        NONE.locals,
                        PersistentMaps.with(
                                NONE.internals,
                                InternalVariable.DROPPED_VARIABLES,
                                get(InternalVariable.DROPPED_VARIABLES)))
                .restoring(exported, this);
    }

    /**
     * Joins the variables of two paths. A variable whose values differ becomes unknown, and with {@code ofFailure} also
     * tainted.
     */
    ShellVariables join(ShellVariables other, boolean ofFailure) {
        return new ShellVariables(
                PersistentMaps.join(values, other.values, (name, mine, theirs) -> join(name, mine, theirs, ofFailure)),
                PersistentMaps.union(exported, other.exported),
                PersistentMaps.union(locals, other.locals),
                PersistentMaps.join(
                        internals,
                        other.internals,
                        (key, mine, theirs) -> join(key.toString(), mine, theirs, ofFailure)));
    }

    private static @Nullable List<Text> join(
            String name, @Nullable List<Text> mine, @Nullable List<Text> theirs, boolean ofFailure) {
        if (mine != null && theirs != null && readAlike(mine, theirs)) {
            return mine;
        }
        List<Text> all = new ArrayList<>(mine == null ? List.of() : mine);
        all.addAll(theirs == null ? List.of() : theirs);
        if (all.isEmpty()) {
            return null;
        }
        return List.of(
                ofFailure || FailureTaint.isInAny(all)
                        ? FailureTaint.output(all.get(0).span())
                        : Text.of(Hole.varying(name), all.get(0).span()));
    }

    /** Whether every variable has the same value in both. */
    public boolean hasSameValuesAs(ShellVariables other) {
        return hasSameValuesExcept(null, other);
    }

    /** Whether every variable but the named one has the same value in both. */
    public boolean hasSameValuesExcept(@Nullable String ignored, ShellVariables other) {
        return readAlike(values, other.values, ignored) && readAlike(internals, other.internals, null);
    }

    private static <K extends Comparable<K>> boolean readAlike(
            TreePMap<K, List<Text>> left, TreePMap<K, List<Text>> right, @Nullable K ignored) {
        for (K key : PersistentMaps.differing(left, right)) {
            List<Text> mine = left.get(key);
            List<Text> theirs = right.get(key);
            if (!key.equals(ignored) && (mine == null || theirs == null || !readAlike(mine, theirs))) {
                return false;
            }
        }
        return true;
    }

    private static boolean readAlike(List<Text> mine, List<Text> theirs) {
        boolean alike = mine.size() == theirs.size();
        for (int i = 0; alike && i < mine.size(); i++) {
            alike = mine.get(i).show().equals(theirs.get(i).show());
        }
        return alike;
    }
}
