package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code when} and the looping strategy of a stage, a group or a step.
 *
 * @param condition the JEXL text of {@code when.condition}; empty if there is none
 */
public record RunCondition(RunPosition position, Status status, String condition, boolean loops) {
    private static final Pattern COMPARISON =
            Pattern.compile("[\"']?([\\w.-]*)[\"']? *([=!])= *[\"']?([\\w.-]*)[\"']?");

    /** The {@code stageStatus} or {@code pipelineStatus} that the run must have for the condition to be met. */
    public enum Status {
        DEFAULT,
        SUCCESS,
        FAILURE,
        ALL,
        UNKNOWN
    }

    static RunCondition of(Yaml owner, RunPosition position, PipelineVariables variables) {
        Yaml when = owner.get("when");
        Status status =
                switch (variables.valueOf(when.get("stageStatus")).text()
                        + variables.valueOf(when.get("pipelineStatus")).text()) {
                    case "" -> when instanceof Yaml.Scalar ? Status.UNKNOWN : Status.DEFAULT;
                    case "Success" -> Status.SUCCESS;
                    case "Failure" -> Status.FAILURE;
                    case "All" -> Status.ALL;
                    default -> Status.UNKNOWN;
                };
        Yaml strategy = owner.get("strategy");
        return new RunCondition(
                position,
                status,
                variables.valueOf(when.get("condition")).text().strip(),
                strategy instanceof Yaml.Scalar || !strategy.entries().isEmpty());
    }

    /** Whether the condition is sure to be false. Only {@code false} and one comparison of constants are evaluated. */
    public boolean isNeverMet() {
        return isFalse(condition);
    }

    static boolean isFalse(String condition) {
        Matcher comparison = COMPARISON.matcher(condition);
        return comparison.matches()
                ? comparison.group(1).equals(comparison.group(3))
                        != comparison.group(2).equals("=")
                : condition.equals("false");
    }

    public boolean isUncertain() {
        return status == Status.UNKNOWN || HarnessValue.isExpression(condition);
    }
}
