package dev.failpath.flow.state;

import dev.failpath.source.Text;
import java.util.List;

/** Limits the work of one pass. It counts work and not time, so every computer gives the same result. */
public final class Budget {
    public static final int MOST_OPERATIONS = 400_000;

    private static final int UNITS_PER_OPERATION = 400;
    private static final int UNITS_PER_FACT = 10;
    private static final int UNITS_PER_CALL = 64;
    private static final int UNITS_PER_WORD = 40;

    private long spent;

    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Exhausted() {
            super(null, null, false, false);
        }
    }

    /**
     * Charges one operation, such as running a command. It costs more on a path that has printed much or lies deep in
     * calls. If paths are joined after it, it also costs more on a path with many facts and variables.
     */
    public void chargeOperation(boolean joins, PathState state, ExecutionContext context) {
        long known = joins
                ? state.machine().facts().size() + state.variables().size()
                : state.machine().revocable().size();
        spend(UNITS_PER_OPERATION
                + known * UNITS_PER_FACT
                + (long) context.calls().size() * UNITS_PER_CALL
                + (state.output() == null ? 0 : state.output().weight()));
    }

    public boolean isHalfSpent() {
        return spent > (long) MOST_OPERATIONS * UNITS_PER_OPERATION / 2;
    }

    public void chargeWords(List<Text> words) {
        for (int i = 0; i < words.size(); i++) {
            spend(UNITS_PER_WORD + words.get(i).weight());
        }
    }

    /**
     * Charges units of work, and throws {@link Exhausted} past the limit. One unit is about the cost of copying a
     * character.
     */
    public void spend(long more) {
        spent += more;
        if (spent > (long) MOST_OPERATIONS * UNITS_PER_OPERATION) {
            throw new Exhausted();
        }
    }
}
