package dev.failpath.flow.state;

import dev.failpath.source.Text;
import java.util.List;

/** The work that one pass over a script may take. It counts work and not time, so every machine gives the same result. */
public final class Budget {
    public static final int MOST_STEPS = 400_000;

    private static final int PARTS_PER_STEP = 400;
    private static final int PARTS_PER_FACT = 10;
    private static final int PARTS_PER_CALL = 64;
    private static final int PARTS_PER_WORD = 40;

    private long parts;

    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Exhausted() {
            super(null, null, false, false);
        }
    }

    /** A step costs more on a path that has printed much or lies deep in calls and, if paths are joined after it, that knows much. */
    public void step(boolean joins, PathState state, ExecutionContext context) {
        long known = joins
                ? state.target().facts().size() + state.variables().values().size()
                : state.target().doubtful().size();
        spend(PARTS_PER_STEP
                + known * PARTS_PER_FACT
                + (long) context.calls().size() * PARTS_PER_CALL
                + (state.output() == null ? 0 : state.output().weight()));
    }

    public boolean isHalfSpent() {
        return parts > (long) MOST_STEPS * PARTS_PER_STEP / 2;
    }

    public void handle(List<Text> words) {
        for (int i = 0; i < words.size(); i++) {
            spend(PARTS_PER_WORD + words.get(i).weight());
        }
    }

    /** One part is about what it takes to copy a character. */
    public void spend(long more) {
        parts += more;
        if (parts > (long) MOST_STEPS * PARTS_PER_STEP) {
            throw new Exhausted();
        }
    }
}
