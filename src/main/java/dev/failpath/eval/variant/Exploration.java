package dev.failpath.eval.variant;

import dev.failpath.eval.variant.Question.Decision;
import dev.failpath.source.Limit;
import dev.failpath.source.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the variants of an evaluation: one for each way to decide the conditions and instances that it asks
 * for. Variants that try a side or an instance for the first time come first, so a limit cuts off only further
 * combinations.
 *
 * <pre>{@code for (Exploration variants = new Exploration(choices); variants.next(); ) { evaluate(); }}</pre>
 */
public final class Exploration {
    private static final int MOST_COMBINATIONS = 256;
    private static final int MOST_VARIANTS = 10_000;

    private static final Limit COMBINATIONS = new Limit(
            "its unknown conditions combine in more ways than the limit of " + MOST_COMBINATIONS
                    + ", though each was tried both ways",
            "Give the variables in those conditions values, with `--var` or `--var-file`.",
            Limit.Kind.VALUE);
    private static final Limit VARIANTS = new Limit(
            "its instances and unknown conditions make more variants than the limit of " + MOST_VARIANTS,
            "Check it with fewer instances, by way of `--var` or `--var-file`.",
            Limit.Kind.VALUE);

    private final Choices choices;
    private final Deque<Branch> uncovered = new ArrayDeque<>();
    private final Deque<Branch> combinations = new ArrayDeque<>();
    private final Set<Decision> covered = new HashSet<>();
    private final Set<Set<Decision>> instances = new HashSet<>();
    private final Set<Limit> limits = new LinkedHashSet<>();
    private List<Decision> current = List.of();
    private int given;
    private int variants;

    /**
     * A variant that is yet to run: the first decisions of an earlier variant, and then another answer to its next
     * question.
     */
    private record Branch(List<Decision> earlier, Decision last) {}

    public Exploration(Choices choices) {
        this.choices = choices;
    }

    /** Starts the next variant. Returns false if there is none, or if a limit is reached. */
    public boolean next() {
        Workers.stopIfCancelled();
        List<Decision> start = new ArrayList<>();
        if (variants > 0) {
            finish();
            Branch branch = nextBranch();
            if (branch == null) {
                return false;
            }
            // Each option of a pick queues only the option after it, so that the queue stays short.
            if (branch.last().question() instanceof Question.Pick pick
                    && branch.last().answer() + 1 < pick.options()) {
                uncovered.addFirst(new Branch(
                        branch.earlier(), new Decision(pick, branch.last().answer() + 1)));
            }
            start.addAll(branch.earlier());
            start.add(branch.last());
        }
        variants++;
        given = start.size();
        current = choices.start(start, covered);
        return true;
    }

    /** The limits that left variants out. */
    public List<Limit> limits() {
        return List.copyOf(limits);
    }

    private void finish() {
        Set<Decision> instance = new HashSet<>();
        for (int i = 0; i < current.size(); i++) {
            Decision decision = current.get(i);
            covered.add(decision);
            if (decision.question() instanceof Question.LimitReached reached) {
                limits.add(reached.limit());
            } else if (i >= given) {
                uncovered.add(
                        new Branch(current.subList(0, i), new Decision(decision.question(), 1 - decision.answer())));
            }
            if (decision.question() instanceof Question.Pick) {
                instance.add(decision);
            }
        }
        instances.add(instance);
    }

    private @Nullable Branch nextBranch() {
        while (!uncovered.isEmpty() && covered.contains(uncovered.getFirst().last())) {
            combinations.add(uncovered.removeFirst());
        }
        if (uncovered.isEmpty() && combinations.isEmpty()) {
            return null;
        }
        if (variants >= MOST_VARIANTS) {
            limits.add(VARIANTS);
            return null;
        }
        if (uncovered.isEmpty() && variants >= MOST_COMBINATIONS * instances.size()) {
            limits.add(COMBINATIONS);
            return null;
        }
        return uncovered.isEmpty() ? combinations.removeFirst() : uncovered.removeFirst();
    }
}
