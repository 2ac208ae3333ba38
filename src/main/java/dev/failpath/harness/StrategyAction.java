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
 * @param retries how many retries there are, which is none if their condition is sure to be false
 * @param condition the JEXL text that decides whether a retry starts; empty if there is none
 * @param next the action that follows when the retries are used up or nobody intervenes; null for a final action
 * @param span the action's {@code type} key; null if no strategy is written
 */
public record StrategyAction(
        FailureAction action,
        int retries,
        String condition,
        @Nullable StrategyAction next,
        @Nullable Span span) {
    static final StrategyAction NONE = new StrategyAction(FailureAction.FAIL, 0, "", null, null);
    static final StrategyAction UNKNOWN = new StrategyAction(FailureAction.UNKNOWN, 0, "", null, null);

    static StrategyAction of(Yaml written, PipelineVariables variables) {
        if (written instanceof Yaml.Scalar) {
            return UNKNOWN;
        }
        FailureAction action = FailureAction.named(written.get("type").text());
        Yaml spec = written.get("spec");
        Yaml followUp = spec.get(action == FailureAction.MANUAL ? "onTimeout" : "onRetryFailure");
        String count = variables.valueOf(spec.get("retryCount")).text();
        StrategyAction next =
                switch (action) {
                    case RETRY, MANUAL, RETRY_GROUP ->
                        spec instanceof Yaml.Scalar || followUp instanceof Yaml.Scalar
                                ? UNKNOWN
                                : followUp.isPresent() ? of(followUp.get("action"), variables) : NONE;
                    default -> null;
                };
        boolean isRetry = action == FailureAction.RETRY || action == FailureAction.RETRY_GROUP;
        String condition =
                isRetry ? variables.valueOf(spec.get("condition")).text().strip() : "";
        int retries = !isRetry || RunCondition.isFalse(condition)
                ? 0
                : count.matches("\\d{1,6}") ? Integer.parseInt(count) : 1;
        return new StrategyAction(
                action, retries, condition, next, written.isPresent() ? written.spanOf("type") : null);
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

    /** Whether this action, or one that follows it, is a retry whose condition is sure to be false. */
    public boolean forgoesRetry() {
        return chain().stream().anyMatch(each -> RunCondition.isFalse(each.condition));
    }

    /** Whether this action, or one that follows it, is a retry whose condition only a run can tell. */
    public boolean mayForgoRetry() {
        return chain().stream().anyMatch(each -> HarnessValue.isExpression(each.condition));
    }
}
