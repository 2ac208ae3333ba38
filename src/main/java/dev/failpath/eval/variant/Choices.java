package dev.failpath.eval.variant;

import dev.failpath.eval.value.Condition;
import dev.failpath.eval.value.Conditions;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Question.Decision;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The assumption of the current variant. It decides a condition or picks an instance only when the evaluation first
 * asks, so what a script never reads makes no variants. An {@link Exploration} moves it from one variant to the next.
 */
public final class Choices implements Assumption {
    private final Map<Question, Condition> conditions = new HashMap<>();
    private final boolean skipsEncoding;

    private Map<Question, Integer> answers = new HashMap<>();
    private Constraints constraints = new Constraints();
    private List<Decision> decisions = new ArrayList<>();
    private Set<Decision> covered = Set.of();

    /** The questions that the innermost running {@link Memo} has asked so far, with their answers. */
    private @Nullable Map<Question, Integer> asked;

    record Recorded<T>(T value, Map<Question, Integer> answers) {}

    public Choices() {
        this(false);
    }

    private Choices(boolean skipsEncoding) {
        this.skipsEncoding = skipsEncoding;
    }

    /** Choices that {@linkplain #skipsEncoding skip encoding}. */
    public static Choices unencoded() {
        return new Choices(true);
    }

    /**
     * Starts a variant with the given decisions made. For any further condition, the variant prefers a side that is not
     * yet covered.
     *
     * @return the list of the variant's decisions, which grows by each decision that could have gone another way
     */
    List<Decision> start(List<Decision> given, Set<Decision> covered) {
        this.covered = covered;
        answers = new HashMap<>();
        constraints = new Constraints();
        decisions = new ArrayList<>();
        given.forEach(this::decide);
        return decisions;
    }

    @Override
    public boolean holds(Value condition) {
        return isTrue(condition, !(Unknowns.originOf(condition) instanceof ValueOrigin.Negation));
    }

    /**
     * The symbolic element of an unknown collection stands for the elements that pass the filter, so it is always kept.
     */
    @Override
    public boolean keeps(Value filter) {
        return Values.holes(List.of(filter)).stream().anyMatch(Hole::isItem) || isTrue(filter, true);
    }

    @Override
    public int pick(Alternatives alternatives, int options) {
        return options < 2 ? 0 : ask(new Question.Pick(alternatives, options), 0);
    }

    @Override
    public void noteLimit(Limit limit) {
        ask(new Question.LimitReached(limit), 0);
    }

    @Override
    public boolean skipsEncoding() {
        return skipsEncoding;
    }

    /**
     * Fixes the truth of a condition for the current variant, unless the variant has already decided or excluded it.
     */
    public void require(Value condition, boolean truth) {
        Decision wanted = decisionFor(condition, truth);
        if (!answers.containsKey(wanted.question()) && constraints.allows(conditionOf(wanted))) {
            answers.put(wanted.question(), wanted.answer());
            constraints.add(conditionOf(wanted));
        }
    }

    private boolean isTrue(Value condition, boolean preferred) {
        Decision first = decisionFor(condition, preferred);
        return (ask(first.question(), first.answer()) == first.answer()) == preferred;
    }

    /** A condition and its negation share one question: {@code !a} being true is the answer "false" for {@code a}. */
    private Decision decisionFor(Value condition, boolean truth) {
        if (Unknowns.originOf(condition) instanceof ValueOrigin.Negation negation) {
            return decisionFor(negation.operand(), !truth);
        }
        Question question = new Question.Holds(Condition.Subject.of(condition));
        conditions.computeIfAbsent(question, unused -> Conditions.of(condition));
        return new Decision(question, truth ? Question.TRUE : Question.FALSE);
    }

    int ask(Question question, int preferred) {
        Integer known = answers.get(question);
        int answer = known != null ? known : answer(new Decision(question, preferred));
        if (asked != null) {
            asked.put(question, answer);
        }
        return answer;
    }

    private int answer(Decision preferred) {
        if (!(preferred.question() instanceof Question.Holds)) {
            return decide(preferred);
        }
        Decision other = new Decision(preferred.question(), 1 - preferred.answer());
        Decision forced = !constraints.allows(conditionOf(other))
                ? preferred
                : !constraints.allows(conditionOf(preferred)) ? other : null;
        if (forced != null) {
            answers.put(forced.question(), forced.answer());
            return forced.answer();
        }
        return decide(covered.contains(preferred) && !covered.contains(other) ? other : preferred);
    }

    private int decide(Decision decision) {
        answers.put(decision.question(), decision.answer());
        decisions.add(decision);
        if (decision.question() instanceof Question.Holds) {
            constraints.add(conditionOf(decision));
        }
        return decision.answer();
    }

    private Condition conditionOf(Decision decision) {
        Condition condition = Objects.requireNonNull(conditions.get(decision.question()));
        return decision.answer() == Question.TRUE ? condition : new Condition.Not(condition);
    }

    /** Runs the work, and returns its result with the questions that it asked, in order. */
    <T> Recorded<T> record(Supplier<T> work) {
        Map<Question, Integer> outer = asked;
        Map<Question, Integer> inner = new LinkedHashMap<>();
        asked = inner;
        try {
            return new Recorded<>(work.get(), inner);
        } finally {
            asked = outer;
            if (outer != null) {
                outer.putAll(inner);
            }
        }
    }
}
