package dev.failpath.flow.intent;

import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches {@code while} and {@code until} loops as they run, to find the loops that would wait for ever. */
public final class LoopBounds {

    private final Deque<Watch> open = new ArrayDeque<>();
    private final Set<Trace.UnboundedLoop> endless = new LinkedHashSet<>();

    /** The observations on one running loop. */
    public static final class Watch {
        private final Map<Span, List<Text>> firstOperands = new HashMap<>();
        private boolean waits;
        private boolean counts;
        private boolean bounded;
        private boolean findsProcess;

        public boolean inCondition;

        /** Some path came back to the top of the loop with its variables unchanged. */
        public boolean repeatsState;

        /** Some path left the loop from its body. */
        public boolean leaves;

        /** A counter bounds the loop if the condition tests it, or if the body tests it and has a way out. */
        private boolean isEndless() {
            return repeatsState && waits && !bounded && !(counts && leaves);
        }

        private void count() {
            counts = true;
            bounded |= inCondition;
        }
    }

    public Watch enter() {
        open.push(new Watch());
        return open.element();
    }

    /**
     * Ends the innermost watch. The location is null for a loop that nothing waits for without limit, such as a
     * background job.
     */
    public void leave(@Nullable ScriptLocation loop, boolean repeatsOnSuccess) {
        Watch watch = open.pop();
        if (watch.isEndless() && loop != null) {
            endless.add(new Trace.UnboundedLoop(loop, repeatsOnSuccess && watch.findsProcess));
        }
    }

    public List<Trace.UnboundedLoop> endless() {
        return List.copyOf(endless);
    }

    /** Notes that the script sleeps, or tries something again. */
    public void noteWaiting() {
        if (!open.isEmpty()) {
            open.element().waits = true;
        }
    }

    public void noteFindingProcess() {
        if (!open.isEmpty()) {
            open.element().findsProcess |= open.element().inCondition;
        }
    }

    /** Notes that the script uses up something finite, such as lines of input or arguments. */
    public void noteConsuming() {
        if (!open.isEmpty()) {
            open.element().bounded = true;
        }
    }

    /**
     * Notes a test. It is a counter's test if it reads a clock, or if a number in it changes from one round to the
     * next.
     */
    public void noteTest(Span test, List<Text> operands) {
        if (open.isEmpty()) {
            return;
        }
        if (operands.stream().anyMatch(LoopBounds::showsProgress)) {
            open.forEach(Watch::count);
            return;
        }
        List<Text> first = open.element().firstOperands.computeIfAbsent(test, unused -> operands);
        for (int i = 0; i < Math.min(first.size(), operands.size()); i++) {
            if (isCount(operands.get(i))
                    && !operands.get(i).show().equals(first.get(i).show())) {
                open.element().count();
            }
        }
    }

    public static boolean showsProgress(Text text) {
        return text.holes().stream().anyMatch(hole -> hole.origin() instanceof ShellOrigin.Progress);
    }

    private static boolean isCount(Text text) {
        Hole hole = text.onlyHole();
        return hole != null ? hole.origin() instanceof ShellOrigin.Arithmetic : Numbers.isInteger(text.chars());
    }
}
