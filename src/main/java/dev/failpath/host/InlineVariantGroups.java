package dev.failpath.host;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.Map;

/**
 * Groups the variants of a script that is a list of lines. Variants that share a command count as one script, even if
 * their first lines differ, so that they give one finding.
 */
public final class InlineVariantGroups {
    private InlineVariantGroups() {}

    /** Maps each variant, by its {@link ScriptLocation#script}, to the first variant of its group. */
    public static Map<Span, Span> firstOfEach(Trace trace) {
        Map<Span, Integer> order = new HashMap<>();
        Map<Span, Span> byCommand = new HashMap<>();
        Map<Span, Span> earlier = new HashMap<>();
        for (Invocation command : trace.commands()) {
            if (command.location().callers().isEmpty()) {
                order.putIfAbsent(command.script(), order.size());
                Span one = first(command.script(), earlier);
                Span other = first(byCommand.computeIfAbsent(command.span(), unused -> command.script()), earlier);
                if (!one.equals(other)) {
                    boolean isLater = order.getOrDefault(one, 0) > order.getOrDefault(other, 0);
                    earlier.put(isLater ? one : other, isLater ? other : one);
                }
            }
        }
        Map<Span, Span> firsts = new HashMap<>();
        order.keySet().forEach(script -> firsts.put(script, first(script, earlier)));
        return firsts;
    }

    private static Span first(Span script, Map<Span, Span> earlier) {
        Span first = script;
        for (Span next = earlier.get(first); next != null; next = earlier.get(first)) {
            first = next;
        }
        return first;
    }
}
