package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The failure strategies that apply to a step, merged for each type of error. */
public record Strategies(Map<String, Reaction> byError) {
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

    static final Strategies NONE = all(Reaction.NONE);
    static final Strategies UNKNOWN = all(Reaction.UNKNOWN);

    private static Strategies all(Reaction reaction) {
        Map<String, Reaction> byError = new LinkedHashMap<>();
        ERRORS.forEach(error -> byError.put(error, reaction));
        return new Strategies(byError);
    }

    /** A nearer level wins for the errors that it names. Within it a name beats {@code AllErrors}, and the first wins. */
    Strategies under(Yaml level) {
        Map<String, Reaction> written = new HashMap<>();
        for (Yaml strategy : level.items()) {
            Yaml errors = strategy.get("onFailure", "errors");
            if (errors.items().isEmpty()
                    || errors.items().stream().anyMatch(error -> Term.isExpression(error.text()))) {
                return UNKNOWN;
            }
            errors.items()
                    .forEach(error ->
                            written.putIfAbsent(error.text(), Reaction.of(strategy.get("onFailure", "action"))));
        }
        if (written.isEmpty()) {
            return level instanceof Yaml.Scalar ? UNKNOWN : this;
        }
        Map<String, Reaction> merged = new LinkedHashMap<>(byError);
        merged.replaceAll(
                (error, inherited) -> written.getOrDefault(error, written.getOrDefault("AllErrors", inherited)));
        return new Strategies(merged);
    }

    public Reaction on(String error) {
        return byError.getOrDefault(error, Reaction.NONE);
    }

    public List<Reaction> reactions() {
        return byError.values().stream().distinct().toList();
    }
}
