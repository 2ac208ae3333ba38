package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One action of a failure strategy.
 *
 * @param next what follows when the retries are used up, or nobody intervenes
 * @param place null where no strategy is written
 */
public record Reaction(
        Action action,
        int retries,
        @Nullable Reaction next,
        @Nullable Span place) {
    static final Reaction NONE = new Reaction(Action.FAIL, 0, null, null);
    static final Reaction UNKNOWN = new Reaction(Action.UNKNOWN, 0, null, null);

    static Reaction of(Yaml written) {
        if (written instanceof Yaml.Scalar) {
            return UNKNOWN;
        }
        Action action = Action.named(written.get("type").text());
        Yaml spec = written.get("spec");
        Yaml followUp = spec.get(action == Action.MANUAL ? "onTimeout" : "onRetryFailure");
        String count = spec.get("retryCount").text();
        Reaction next =
                switch (action) {
                    case RETRY, MANUAL, RETRY_GROUP ->
                        spec instanceof Yaml.Scalar || followUp instanceof Yaml.Scalar
                                ? UNKNOWN
                                : followUp.isPresent() ? of(followUp.get("action")) : NONE;
                    default -> null;
                };
        int retries = action != Action.RETRY && action != Action.RETRY_GROUP
                ? 0
                : count.matches("\\d{1,6}") ? Integer.parseInt(count) : 1;
        return new Reaction(action, retries, next, written.isPresent() ? written.placeOf("type") : null);
    }

    public List<Reaction> chain() {
        return Stream.iterate(this, Objects::nonNull, Reaction::next).toList();
    }

    public Reaction last() {
        return next == null ? this : next.last();
    }

    public boolean passes(Action on) {
        return action == on || (next != null && next.passes(on));
    }
}
