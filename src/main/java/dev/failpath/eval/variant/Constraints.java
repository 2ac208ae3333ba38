package dev.failpath.eval.variant;

import dev.failpath.eval.value.Condition;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The conditions that one variant takes to be true, and a check of what is still possible: with {@code var.os == "a"}
 * among them, {@code var.os == "b"} is not.
 */
final class Constraints {
    /** A search that needs more checks calls the condition possible, so this limit hides no script. */
    private static final int MOST_CHECKS = 100_000;

    private static final BigDecimal NEARBY = new BigDecimal("1e-9");

    private final Map<Condition.Subject, List<Condition>> bySubject = new HashMap<>();

    /**
     * A value that a subject may have.
     *
     * @param literal null for any value that no test names
     * @param size the number itself, or the length of a string or collection
     */
    private record Sample(
            @Nullable String literal, @Nullable BigDecimal size) {}

    void add(Condition condition) {
        for (Condition.Test test : testsOf(condition)) {
            bySubject
                    .computeIfAbsent(test.subject(), unused -> new ArrayList<>())
                    .add(condition);
        }
    }

    /** Whether some values of the subjects make this condition true together with all the conditions added so far. */
    boolean allows(Condition condition) {
        List<Condition> related = new ArrayList<>(List.of(condition));
        Set<Condition> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<Condition.Subject, List<Condition.Test>> tests = new LinkedHashMap<>();
        for (int i = 0; i < related.size(); i++) {
            for (Condition.Test test : testsOf(related.get(i))) {
                if (!tests.containsKey(test.subject())) {
                    List<Condition> others = bySubject.getOrDefault(test.subject(), List.of());
                    // The latest condition goes first: in a chain of `x == ...` tests, it rules out the most values.
                    for (int k = others.size() - 1; k >= 0; k--) {
                        if (seen.add(others.get(k))) {
                            related.add(others.get(k));
                        }
                    }
                }
                tests.computeIfAbsent(test.subject(), unused -> new ArrayList<>())
                        .add(test);
            }
        }
        return new Search(related, List.copyOf(tests.values())).succeedsFrom(0);
    }

    private static List<Condition.Test> testsOf(Condition condition) {
        List<Condition.Test> tests = new ArrayList<>();
        condition.addTestsTo(tests);
        return tests;
    }

    /** One sample from each class of values that the tests of one subject tell apart. */
    private static Set<Sample> samplesFor(List<Condition.Test> tests) {
        Set<Sample> samples = new LinkedHashSet<>();
        boolean isCompared = false;
        for (Condition.Test test : tests) {
            if (test instanceof Condition.Equals equals) {
                String literal = equals.literal();
                samples.add(
                        new Sample(literal, literal.equals("null") ? null : BigDecimal.valueOf(literal.length() - 2L)));
            } else if (test instanceof Condition.Compares compares) {
                isCompared = true;
                BigDecimal bound = compares.bound();
                BigDecimal step = compares.isLength() ? BigDecimal.ONE : NEARBY;
                for (BigDecimal size : List.of(bound, bound.add(step), bound.subtract(step))) {
                    samples.add(new Sample(null, compares.isLength() ? size.max(BigDecimal.ZERO) : size));
                }
            }
        }
        if (!isCompared) {
            samples.add(new Sample(null, null));
        }
        return samples;
    }

    /**
     * A backtracking search, which tries samples for one subject after another and turns back as soon as a condition is
     * false.
     */
    private static final class Search {
        private final List<Condition> conditions;
        private final List<List<Condition.Test>> subjects;
        private final Map<Condition.Subject, Sample> values = new HashMap<>();
        private int checks;

        private enum Truth {
            FALSE,
            OPEN,
            TRUE
        }

        Search(List<Condition> conditions, List<List<Condition.Test>> subjects) {
            this.conditions = conditions;
            this.subjects = subjects;
        }

        boolean succeedsFrom(int next) {
            for (Condition condition : conditions) {
                checks++;
                if (truthOf(condition) == Truth.FALSE) {
                    return false;
                }
            }
            if (next == subjects.size() || checks > MOST_CHECKS) {
                return true;
            }
            Condition.Subject subject = subjects.get(next).get(0).subject();
            for (Sample sample : samplesFor(subjects.get(next))) {
                values.put(subject, sample);
                if (succeedsFrom(next + 1)) {
                    return true;
                }
            }
            values.remove(subject);
            return false;
        }

        private Truth truthOf(Condition condition) {
            if (condition instanceof Condition.Not not) {
                Truth inner = truthOf(not.operand());
                return inner == Truth.OPEN ? inner : inner == Truth.TRUE ? Truth.FALSE : Truth.TRUE;
            }
            if (condition instanceof Condition.Any any) {
                Truth result = Truth.FALSE;
                for (Condition operand : any.operands()) {
                    Truth truth = truthOf(operand);
                    if (truth == Truth.TRUE) {
                        return truth;
                    }
                    result = truth == Truth.OPEN ? truth : result;
                }
                return result;
            }
            Sample value = values.get(((Condition.Test) condition).subject());
            if (value == null) {
                return Truth.OPEN;
            }
            BigDecimal size = value.size();
            boolean passes = condition instanceof Condition.Compares compares
                    ? size != null && size.compareTo(compares.bound()) == compares.sign()
                    : ((Condition.Equals) condition).literal().equals(value.literal());
            return passes ? Truth.TRUE : Truth.FALSE;
        }
    }
}
