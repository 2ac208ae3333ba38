package dev.failpath.flow;

import dev.failpath.eval.Limit;
import dev.failpath.source.Hole;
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
record Variables(TreePMap<String, List<Text>> values, PSet<String> exported, PSet<String> locals) {
    static final Variables NONE = new Variables(TreePMap.empty(), TreePSet.empty(), TreePSet.empty());

    /** The positional parameters and the script's name are kept as variables that no script can assign. */
    static final String ARGUMENTS = "@";

    static final String SCRIPT_NAME = "0";

    private static final int LONGEST_VALUE = 100_000;
    private static final Limit TOO_LONG =
            new Limit("a shell variable in it is longer than the limit of " + LONGEST_VALUE + " characters");

    @Nullable
    List<Text> get(String name) {
        return values.get(name);
    }

    List<Text> arguments() {
        return values.getOrDefault(ARGUMENTS, List.of());
    }

    Variables with(String name, List<Text> value) {
        long size = 0;
        for (int i = 0; i < value.size(); i++) {
            size += value.get(i).weight() + 10;
        }
        List<Text> kept = size > LONGEST_VALUE
                ? List.of(Text.of(
                        new Hole(name, false, true, Set.of(TOO_LONG)),
                        value.get(0).span()))
                : value;
        return new Variables(values.plus(name, kept), exported, locals);
    }

    Variables with(String name, Text value) {
        return with(name, List.of(value));
    }

    Variables exporting(String name) {
        return new Variables(values, exported.plus(name), locals);
    }

    Variables exporting(Map<String, Text> environment) {
        Variables result = this;
        for (Map.Entry<String, Text> entry : environment.entrySet()) {
            result = result.with(entry.getKey(), entry.getValue()).exporting(entry.getKey());
        }
        return result;
    }

    Variables declaringLocal(String name) {
        return new Variables(values, exported, locals.plus(name));
    }

    Variables enteringFunction(List<Text> arguments) {
        return new Variables(values, exported, TreePSet.singleton(ARGUMENTS)).with(ARGUMENTS, arguments);
    }

    Variables returningTo(Variables caller) {
        return new Variables(restoring(locals, caller).values, exported, caller.locals);
    }

    /** These variables as they were before, and all others as they are now. */
    Variables restoring(Iterable<String> names, Variables before) {
        TreePMap<String, List<Text>> restored = values;
        for (String name : names) {
            restored = Maps.with(restored, name, before.get(name));
        }
        return new Variables(restored, exported, locals);
    }

    /** What a child process sees. */
    Variables environment() {
        return new Variables(NONE.values, exported, NONE.locals).restoring(exported, this);
    }

    /** A variable whose values differ becomes unknown. With {@code ofFault}, that unknown comes of the failure. */
    Variables join(Variables other, boolean ofFault) {
        return new Variables(
                Maps.join(values, other.values, (name, mine, theirs) -> join(name, mine, theirs, ofFault)),
                Maps.union(exported, other.exported),
                Maps.union(locals, other.locals));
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
                ofFault || PathFault.taintsAny(all)
                        ? PathFault.output(all.get(0).span())
                        : Text.of(Hole.varying(name), all.get(0).span()));
    }

    /** Whether the two hold the same values, apart from one variable. */
    boolean readsAs(Variables other, String except) {
        for (String name : Maps.differing(values, other.values)) {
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
