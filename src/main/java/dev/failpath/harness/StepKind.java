package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.List;

/** What a step does, and for which tool. Steps pair up only within a family. */
public record StepKind(Family family, Role role) {
    static final StepKind OPAQUE = new StepKind(Family.NONE, Role.OPAQUE);

    /** Each keeps records of its own. */
    public enum Family {
        TERRAFORM("Terraform"),
        TERRAGRUNT("Terragrunt"),
        CLOUD("TerraformCloud"),
        NONE("");

        private final String prefix;

        Family(String prefix) {
            this.prefix = prefix;
        }

        public String rollbackType() {
            return prefix + "Rollback";
        }
    }

    /** The part that a step plays. */
    public enum Role {
        PLAN,
        APPLY,
        DESTROY,
        ROLLBACK,
        OTHER,
        /** It stands for any steps at all: a template that is not in the project, or an input. */
        OPAQUE
    }

    static StepKind of(Yaml step) {
        String type = step.get("type").text();
        if (type.equals("TerraformCloudRun")) {
            String run = step.get("spec", "runType").text();
            return new StepKind(
                    Family.CLOUD,
                    switch (run) {
                        case "Plan" -> Role.PLAN;
                        case "Apply", "PlanAndApply" -> Role.APPLY;
                        case "PlanAndDestroy" -> Role.DESTROY;
                        case "PlanOnly", "RefreshState" -> Role.OTHER;
                        default -> Role.OPAQUE;
                    });
        }
        for (Family family : List.of(Family.TERRAFORM, Family.TERRAGRUNT, Family.CLOUD)) {
            Role role =
                    switch (type.startsWith(family.prefix) ? type.substring(family.prefix.length()) : "") {
                        case "Plan" -> Role.PLAN;
                        case "Apply" -> Role.APPLY;
                        case "Destroy" -> Role.DESTROY;
                        case "Rollback" -> Role.ROLLBACK;
                        default -> Role.OTHER;
                    };
            if (role == Role.ROLLBACK || (role != Role.OTHER && family != Family.CLOUD)) {
                return new StepKind(family, role);
            }
        }
        return type.isEmpty() || HarnessValue.isExpression(type) ? OPAQUE : new StepKind(Family.NONE, Role.OTHER);
    }
}
