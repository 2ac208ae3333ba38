package dev.failpath.flow.intent;

import dev.failpath.flow.state.Numbers;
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

/** Watches conditional loops while they run, to tell which of them would wait for ever. */
public final class LoopBounds {
    /** How the names of holes start: for a time or a count that a program prints, and for other arithmetic. */
    public static final String PROGRESS = "progress ";

    public static final String COMPUTED = "((";

    private final Deque<Watch> open = new ArrayDeque<>();
    private final Set<Trace.UnboundedLoop> endless = new LinkedHashSet<>();

    /** What was seen of one loop. */
    public static final class Watch {
        private final Map<Span, List<Text>> firstOperands = new HashMap<>();
        private boolean waits;
        private boolean counts;
        private boolean bounded;
        private boolean findsProcess;

        public boolean inCondition;

        /** Some path came round to where it had been. */
        public boolean spins;

        /** Some path left from the body. */
        public boolean leaves;

        /** A count bounds the loop if it is the condition, or if the body has a way out that it may lead to. */
        private boolean isEndless() {
            return spins && waits && !bounded && !(counts && leaves);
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

    /** The place is null for a loop that nobody waits for without limit. */
    public void leave(@Nullable ScriptLocation loop, boolean repeatsOnSuccess) {
        Watch watch = open.pop();
        if (watch.isEndless() && loop != null) {
            endless.add(new Trace.UnboundedLoop(loop, repeatsOnSuccess && watch.findsProcess));
        }
    }

    public List<Trace.UnboundedLoop> endless() {
        return List.copyOf(endless);
    }

    /** The script sleeps, or tries something again. */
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

    /** The script uses up something finite, such as lines of input or arguments. */
    public void noteConsuming() {
        if (!open.isEmpty()) {
            open.element().bounded = true;
        }
    }

    /** A test counts if it looks at a clock, or sees a number change from one round to the next. */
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
        return text.holes().stream().anyMatch(hole -> hole.name().startsWith(PROGRESS));
    }

    private static boolean isCount(Text text) {
        Hole hole = text.onlyHole();
        return hole != null ? hole.name().startsWith(COMPUTED) : Numbers.isInteger(text.chars());
    }
}
