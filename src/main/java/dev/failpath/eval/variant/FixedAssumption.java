package dev.failpath.eval.variant;

import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.source.Limit;

/** An assumption that answers every question alike, for callers that need only one variant. */
enum FixedAssumption implements Assumption {
    NONE,
    CONDITIONS_HOLD,
    CONDITIONS_FAIL,
    HOLD_UNENCODED,
    FAIL_UNENCODED;

    @Override
    public boolean holds(Value condition) {
        return (this == CONDITIONS_HOLD || this == HOLD_UNENCODED)
                != (Unknowns.originOf(condition) instanceof ValueOrigin.Negation);
    }

    @Override
    public boolean keeps(Value filter) {
        return this != NONE;
    }

    @Override
    public int pick(Alternatives alternatives, int options) {
        return 0;
    }

    /** One variant is all that the caller asked for, so it misses no option. */
    @Override
    public void noteLimit(Limit limit) {}

    @Override
    public boolean skipsEncoding() {
        return this == HOLD_UNENCODED || this == FAIL_UNENCODED;
    }
}
