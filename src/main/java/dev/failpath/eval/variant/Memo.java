package dev.failpath.eval.variant;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches a computation once for each set of answers to the questions that it asks. A local with one unknown condition
 * is evaluated twice, however many variants use it.
 */
public final class Memo<T> implements Supplier<T> {
    /** Past this many results the cache is emptied, to bound the memory, and results are computed again on demand. */
    private static final int MOST_KEPT = 256;

    private final Assumption assumption;
    private final Supplier<T> work;
    private Node<T> root = new Node<>();
    private int kept;

    /** A decision tree: either a result, or the next question that the work asks. */
    private static final class Node<T> {
        @Nullable
        T result;

        @Nullable
        Question question;

        Map<Integer, Node<T>> byAnswer = Map.of();
    }

    public Memo(Assumption assumption, Supplier<T> work) {
        this.assumption = assumption;
        this.work = work;
    }

    @Override
    public T get() {
        Node<T> node = root;
        while (node != null && node.question != null) {
            node = node.byAnswer.get(((Choices) assumption).ask(node.question, 0));
        }
        if (node != null && node.result != null) {
            return node.result;
        }
        Choices.Recorded<T> done = assumption instanceof Choices choices
                ? choices.record(work)
                : new Choices.Recorded<>(work.get(), Map.of());
        keep(done);
        return done.value();
    }

    private void keep(Choices.Recorded<T> done) {
        if (++kept > MOST_KEPT) {
            root = new Node<>();
            kept = 1;
        }
        Node<T> node = root;
        for (Map.Entry<Question, Integer> answer : done.answers().entrySet()) {
            if (!answer.getKey().equals(node.question)) {
                node.question = answer.getKey();
                node.byAnswer = new HashMap<>();
            }
            node = node.byAnswer.computeIfAbsent(answer.getValue(), unused -> new Node<>());
        }
        node.question = null;
        node.result = done.value();
    }
}
