package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code when} and the looping strategy of a stage, a group or a step.
 *
 * @param condition empty if there is none
 */
public record RunCondition(RunPosition position, Status status, String condition, boolean loops) {
    private static final Pattern COMPARISON =
            Pattern.compile("[\"']?([\\w.-]*)[\"']? *([=!])= *[\"']?([\\w.-]*)[\"']?");

    /** The state of the run in which the gate opens. */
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
                switch (variables.termOf(when.get("stageStatus")).text()
                        + variables.termOf(when.get("pipelineStatus")).text()) {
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
                variables.termOf(when.get("condition")).text().strip(),
                strategy instanceof Yaml.Scalar || !strategy.entries().isEmpty());
    }

    /** Only a constant, or one comparison of constants, is worked out. */
    public boolean isShut() {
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
