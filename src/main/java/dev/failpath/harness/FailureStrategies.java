package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The failure strategies that apply to a step, merged for each type of error. */
public record FailureStrategies(Map<String, StrategyAction> byError) {
    /** Harness's type of error for an ordinary failure of a program. */
    public static final String ORDINARY_ERROR = "Unknown";

    public static final String TIMEOUT_ERROR = "Timeout";

    public static final List<String> ERRORS = List.of(
            ORDINARY_ERROR,
            "Authentication",
            "Authorization",
            "Connectivity",
            TIMEOUT_ERROR,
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

    private static FailureStrategies all(StrategyAction action) {
        Map<String, StrategyAction> byError = new LinkedHashMap<>();
        ERRORS.forEach(error -> byError.put(error, action));
        return new FailureStrategies(byError);
    }

    /**
     * Returns these strategies overridden by the {@code failureStrategies} of an inner stage, group or step. Within
     * that list, a named error beats {@code AllErrors}, and the first strategy for an error wins.
     */
    FailureStrategies under(Yaml level, PipelineVariables variables) {
        Map<String, StrategyAction> written = new HashMap<>();
        for (Yaml strategy : level.items()) {
            Yaml errors = strategy.get("onFailure", "errors");
            if (errors.items().isEmpty()
                    || errors.items().stream().anyMatch(error -> HarnessValue.isExpression(error.text()))) {
                return UNKNOWN;
            }
            errors.items()
                    .forEach(error -> written.putIfAbsent(
                            error.text(), StrategyAction.of(strategy.get("onFailure", "action"), variables)));
        }
        if (written.isEmpty()) {
            return level instanceof Yaml.Scalar ? UNKNOWN : this;
        }
        Map<String, StrategyAction> merged = new LinkedHashMap<>(byError);
        merged.replaceAll(
                (error, inherited) -> written.getOrDefault(error, written.getOrDefault("AllErrors", inherited)));
        return new FailureStrategies(merged);
    }

    public StrategyAction forError(String error) {
        return byError.getOrDefault(error, StrategyAction.NONE);
    }

    /** Returns the distinct first actions of the strategies, over all types of error. */
    public List<StrategyAction> actions() {
        return byError.values().stream().distinct().toList();
    }
}
