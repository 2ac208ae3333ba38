package dev.failpath.flow.state;

import dev.failpath.flow.machine.PersistentMaps;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * The variables of one shell. Each is a list: a scalar has one element, and one that was unset has none. A variable
 * that is not here comes from the environment, and is unknown.
 *
 * @param locals those that the running function has declared its own
 */
public record ShellVariables(TreePMap<String, List<Text>> values, PSet<String> exported, PSet<String> locals) {
    public static final ShellVariables NONE = new ShellVariables(TreePMap.empty(), TreePSet.empty(), TreePSet.empty());

    /** The positional parameters and the script's name are kept as variables that no script can assign. */
    public static final String ARGUMENTS = "@";

    public static final String SCRIPT_NAME = "0";

    private static final int LONGEST_VALUE = 100_000;
    private static final Limit TOO_LONG =
            new Limit("a shell variable in it is longer than the limit of " + LONGEST_VALUE + " characters");

    public @Nullable List<Text> get(String name) {
        return values.get(name);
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
        return new ShellVariables(values.plus(name, kept), exported, locals);
    }

    public ShellVariables with(String name, Text value) {
        return with(name, List.of(value));
    }

    public ShellVariables exporting(String name) {
        return new ShellVariables(values, exported.plus(name), locals);
    }

    public ShellVariables exporting(Map<String, Text> environment) {
        ShellVariables result = this;
        for (Map.Entry<String, Text> entry : environment.entrySet()) {
            result = result.with(entry.getKey(), entry.getValue()).exporting(entry.getKey());
        }
        return result;
    }

    public ShellVariables declaringLocal(String name) {
        return new ShellVariables(values, exported, locals.plus(name));
    }

    public ShellVariables enteringFunction(List<Text> arguments) {
        return new ShellVariables(values, exported, TreePSet.singleton(ARGUMENTS)).with(ARGUMENTS, arguments);
    }

    public ShellVariables returningTo(ShellVariables caller) {
        return new ShellVariables(restoring(locals, caller).values, exported, caller.locals);
    }

    /** These variables as they were before, and all others as they are now. */
    public ShellVariables restoring(Iterable<String> names, ShellVariables before) {
        TreePMap<String, List<Text>> restored = values;
        for (String name : names) {
            restored = PersistentMaps.with(restored, name, before.get(name));
        }
        return new ShellVariables(restored, exported, locals);
    }

    /** What a child process sees. */
    public ShellVariables environment() {
        return new ShellVariables(NONE.values, exported, NONE.locals).restoring(exported, this);
    }

    /** A variable whose values differ becomes unknown. With {@code ofFault}, that unknown comes of the failure. */
    ShellVariables join(ShellVariables other, boolean ofFault) {
        return new ShellVariables(
                PersistentMaps.join(values, other.values, (name, mine, theirs) -> join(name, mine, theirs, ofFault)),
                PersistentMaps.union(exported, other.exported),
                PersistentMaps.union(locals, other.locals));
    }

    private static @Nullable List<Text> join(
            String name, @Nullable List<Text> mine, @Nullable List<Text> theirs, boolean ofFault) {
        if (mine != null && theirs != null && readAlike(mine, theirs)) {
            return mine;
        }
        List<Text> all = new ArrayList<>(mine == null ? List.of() : mine);
        all.addAll(theirs == null ? List.of() : theirs);
        if (all.isEmpty()) {
            return null;
        }
        return List.of(
                ofFault || PathFailure.taintsAny(all)
                        ? PathFailure.output(all.get(0).span())
                        : Text.of(Hole.varying(name), all.get(0).span()));
    }

    /** Whether the two hold the same values, apart from one variable. */
    public boolean readsAs(ShellVariables other, String except) {
        for (String name : PersistentMaps.differing(values, other.values)) {
            List<Text> mine = values.get(name);
            List<Text> theirs = other.values.get(name);
            if (!name.equals(except) && (mine == null || theirs == null || !readAlike(mine, theirs))) {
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
