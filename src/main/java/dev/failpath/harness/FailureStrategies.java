package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The failure strategies that apply to a step, merged for each type of error. */
public record FailureStrategies(Map<String, StrategyAction> byError) {
    /** An ordinary failure of a program is of this type. */
    public static final String ORDINARY_ERROR = "Unknown";

    public static final List<String> ERRORS = List.of(
            ORDINARY_ERROR,
            "Authentication",
            "Authorization",
            "Connectivity",
            "Timeout",
            "Verification",
            "DelegateProvisioning",
            "DelegateRestart",
            "PolicyEvaluationFailure",
            "InputTimeoutError",
            "ApprovalRejection",
            "UserMarkedFailure",
            "InfrastructureFailure",
            "PluginImageFailure",
            "ResourceLimitsFailure",
            "ConfigurationFailure",
            "RetryableTransientFailure");

    static final FailureStrategies NONE = all(StrategyAction.NONE);
    static final FailureStrategies UNKNOWN = all(StrategyAction.UNKNOWN);

    private static FailureStrategies all(StrategyAction reaction) {
        Map<String, StrategyAction> byError = new LinkedHashMap<>();
        ERRORS.forEach(error -> byError.put(error, reaction));
        return new FailureStrategies(byError);
    }

    /** A nearer level wins for the errors that it names. Within it a name beats {@code AllErrors}, and the first wins. */
    FailureStrategies under(Yaml level) {
        Map<String, StrategyAction> written = new HashMap<>();
        for (Yaml strategy : level.items()) {
            Yaml errors = strategy.get("onFailure", "errors");
            if (errors.items().isEmpty()
                    || errors.items().stream().anyMatch(error -> HarnessValue.isExpression(error.text()))) {
                return UNKNOWN;
            }
            errors.items()
                    .forEach(error ->
                            written.putIfAbsent(error.text(), StrategyAction.of(strategy.get("onFailure", "action"))));
        }
        if (written.isEmpty()) {
            return level instanceof Yaml.Scalar ? UNKNOWN : this;
        }
        Map<String, StrategyAction> merged = new LinkedHashMap<>(byError);
        merged.replaceAll(
                (error, inherited) -> written.getOrDefault(error, written.getOrDefault("AllErrors", inherited)));
        return new FailureStrategies(merged);
    }

    public StrategyAction on(String error) {
        return byError.getOrDefault(error, StrategyAction.NONE);
    }

    public List<StrategyAction> reactions() {
        return byError.values().stream().distinct().toList();
    }
}
