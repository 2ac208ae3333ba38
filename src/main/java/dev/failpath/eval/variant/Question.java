package dev.failpath.eval.variant;

import dev.failpath.eval.value.Condition;
import dev.failpath.source.Limit;

/** What an evaluation asks of its {@link Choices}. The answers are numbered from 0. */
sealed interface Question {
    int TRUE = 0;
    int FALSE = 1;

    /** Asks whether an unknown is true. The subject is never a negation. */
    record Holds(Condition.Subject subject) implements Question {}

    record Pick(Assumption.Alternatives alternatives, int options) implements Question {}

    /**
     * Records that a limit was reached. It has only one answer, and is a question so that a {@link Memo} repeats it to
     * each user of its value.
     */
    record LimitReached(Limit limit) implements Question {}

    record Decision(Question question, int answer) {}
}
