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
 * @param next the action that follows when the retries are used up or nobody intervenes; null for a final action
 * @param span the action's {@code type} key; null if no strategy is written
 */
public record StrategyAction(
        FailureAction action,
        int retries,
        @Nullable StrategyAction next,
        @Nullable Span span) {
    static final StrategyAction NONE = new StrategyAction(FailureAction.FAIL, 0, null, null);
    static final StrategyAction UNKNOWN = new StrategyAction(FailureAction.UNKNOWN, 0, null, null);

    static StrategyAction of(Yaml written) {
        if (written instanceof Yaml.Scalar) {
            return UNKNOWN;
        }
        FailureAction action = FailureAction.named(written.get("type").text());
        Yaml spec = written.get("spec");
        Yaml followUp = spec.get(action == FailureAction.MANUAL ? "onTimeout" : "onRetryFailure");
        String count = spec.get("retryCount").text();
        StrategyAction next =
                switch (action) {
                    case RETRY, MANUAL, RETRY_GROUP ->
                        spec instanceof Yaml.Scalar || followUp instanceof Yaml.Scalar
                                ? UNKNOWN
                                : followUp.isPresent() ? of(followUp.get("action")) : NONE;
                    default -> null;
                };
        int retries = action != FailureAction.RETRY && action != FailureAction.RETRY_GROUP
                ? 0
                : count.matches("\\d{1,6}") ? Integer.parseInt(count) : 1;
        return new StrategyAction(action, retries, next, written.isPresent() ? written.spanOf("type") : null);
    }

    public List<StrategyAction> chain() {
        return Stream.iterate(this, Objects::nonNull, StrategyAction::next).toList();
    }

    public StrategyAction last() {
        return next == null ? this : next.last();
    }

    /** Whether this action, or one that follows it, is of the given type. */
    public boolean includes(FailureAction on) {
        return action == on || (next != null && next.includes(on));
    }
}
