package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.source.Spelling;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what Harness rejects in a Terraform, Terragrunt or Terraform Cloud step. An expression is accepted anywhere.
 */
public final class StepChecks {
    private static final Pattern IDENTIFIER = Pattern.compile("[a-zA-Z_][0-9a-zA-Z_]{0,127}");
    private static final Pattern TIMEOUT = Pattern.compile("([1-9]\\d+s|[1-9]\\d*[mhwd])(\\s?\\d+[smhwd]){0,5}|");
    private static final String ENGINE_ONLY = " The schema accepts this; the engine's source of 2023 does not.";

    private final PipelineStep step;
    private final Yaml written;
    private final List<Rejection> refusals = new ArrayList<>();

    /** One reason why Harness rejects the step, and how to correct it. */
    public record Rejection(Span span, String reason, String help) {}

    private StepChecks(PipelineStep step) {
        this.step = step;
        this.written = step.written();
    }

    public static List<Rejection> of(PipelineStep step) {
        StepChecks checks = new StepChecks(step);
        if (step.family() != StepKind.Family.NONE && !step.isFromTemplate()) {
            checks.checkSpec();
            checks.checkTimeout();
            checks.written
                    .get("failureStrategies")
                    .items()
                    .forEach(strategy -> checks.checkAction(strategy.get("onFailure", "action")));
        }
        return checks.refusals;
    }

    private void checkSpec() {
        if (step.type().equals("TerraformCloudRun")) {
            oneOf("spec.runType", "Plan", "Apply", "PlanAndApply", "PlanAndDestroy", "PlanOnly", "RefreshState");
            String run = written.get("spec", "runType").text();
            if (!run.equals("RefreshState") && !HarnessValue.isExpression(run)) {
                checkIdentifier("spec.spec.provisionerIdentifier");
            }
            return;
        }
        checkIdentifier("spec.provisionerIdentifier");
        if (step.is(StepKind.Role.ROLLBACK)) {
            return;
        }
        if (step.usesCloudCli() && step.family() == StepKind.Family.TERRAFORM) {
            if (written.get("spec", "configuration").isPresent()) {
                refuse(
                        written.get("spec").spanOf("cloudCliConfiguration"),
                        "it has both `configuration` and `cloudCliConfiguration`",
                        "Keep one of them.");
            } else if (step.is(StepKind.Role.PLAN)) {
                checkPlan("spec.cloudCliConfiguration");
            }
        } else if (step.is(StepKind.Role.PLAN)) {
            checkPlan("spec.configuration");
            require("spec.configuration.secretManagerRef");
        } else {
            checkApplyOrDestroy();
        }
    }

    private void checkPlan(String configuration) {
        oneOf(configuration + ".command", "Apply", "Destroy");
        require(configuration + ".configFiles");
        if (step.family() == StepKind.Family.TERRAGRUNT) {
            require(configuration + ".moduleConfig.terragruntRunType");
            require(configuration + ".moduleConfig.path");
        }
    }

    private void checkApplyOrDestroy() {
        Yaml type = oneOf("spec.configuration.type", "Inline", "InheritFromPlan", "InheritFromApply");
        if (type.text().equals("InheritFromApply") && step.is(StepKind.Role.APPLY)) {
            refuse(
                    type.span(),
                    "`InheritFromApply` serves only a Destroy",
                    "Use `InheritFromPlan`, after a Plan in the same stage. Or use `Inline`, with `configFiles` under `configuration.spec`."
                            + ENGINE_ONLY);
        } else if (type.text().equals("Inline")
                && !written.get("spec", "configuration", "spec").isPresent()) {
            refuse(
                    type.span(),
                    "an `Inline` configuration has no `spec`",
                    "Put `configFiles` and the rest under `configuration.spec`." + ENGINE_ONLY);
        }
    }

    private void checkIdentifier(String path) {
        Yaml id = require(path);
        if (isLiteral(id) && !IDENTIFIER.matcher(id.text()).matches()) {
            refuse(
                    id.span(),
                    "`" + id.text() + "` is no valid `provisionerIdentifier`",
                    "Use up to 128 letters, digits and underscores, with no digit first." + ENGINE_ONLY);
        }
    }

    private void checkTimeout() {
        Yaml timeout = written.get("timeout");
        if (isLiteral(timeout) && !TIMEOUT.matcher(timeout.text()).matches()) {
            refuse(
                    timeout.span(),
                    "`" + timeout.text() + "` is no valid `timeout`",
                    "Write it like `10m` or `1h 30m`, and no shorter than `10s`.");
        }
    }

    private void checkAction(Yaml action) {
        String type = action.get("type").text();
        Yaml spec = action.get("spec");
        if (type.equals(FailureAction.STAGE_ROLLBACK.label()) && !step.section().isForward()) {
            refuse(
                    action.spanOf("type"),
                    "a step in `rollbackSteps` cannot ask for `StageRollback`",
                    "Use `MarkAsFailure`." + ENGINE_ONLY);
        } else if (type.equals(FailureAction.RETRY.label()) && !(spec instanceof Yaml.Scalar)) {
            Stream.of("retryCount", "retryIntervals", "onRetryFailure")
                    .filter(key -> !spec.get(key).isPresent())
                    .findFirst()
                    .ifPresent(key -> refuse(
                            action.spanOf("type"),
                            "its `Retry` has no `" + key + "`",
                            "Give it `retryCount`, `retryIntervals` and `onRetryFailure`, under `spec`."
                                    + ENGINE_ONLY));
        }
        Stream.of("onRetryFailure", "onTimeout")
                .map(key -> spec.get(key, "action"))
                .filter(Yaml::isPresent)
                .forEach(this::checkAction);
    }

    private Yaml oneOf(String path, String... values) {
        Yaml value = require(path, "Set `" + path + "` to one of " + String.join(", ", values) + ".");
        List<String> allowed = List.of(values);
        if (isLiteral(value) && !allowed.contains(value.text())) {
            refuse(
                    value.span(),
                    "`" + path + "` cannot be `" + value.text() + "`",
                    Spelling.nearest(value.text(), allowed)
                            .map(meant -> "Write `" + meant + "`.")
                            .orElse("Use one of " + String.join(", ", allowed) + "."));
        }
        return value;
    }

    private Yaml require(String path) {
        return require(path, "Add `" + path + "`.");
    }

    private Yaml require(String path, String help) {
        List<String> keys = List.of(path.split("\\.", -1));
        Yaml node = written;
        for (int i = 0;
                i < keys.size() && !(node instanceof Yaml.Scalar && HarnessValue.isExpression(node.text()));
                i++) {
            node = node.get(keys.get(i));
            if (!node.isPresent()) {
                refuse(step.typeSpan(), "it has no `" + String.join(".", keys.subList(0, i + 1)) + "`", help);
                break;
            }
        }
        return node;
    }

    private static boolean isLiteral(Yaml value) {
        return value instanceof Yaml.Scalar && !HarnessValue.isExpression(value.text());
    }

    private void refuse(Span place, String reason, String help) {
        if (refusals.stream()
                .noneMatch(known -> known.span().equals(place) && known.reason().equals(reason))) {
            refusals.add(new Rejection(place, reason, help));
        }
    }
}
