package dev.failpath.harness;

import dev.failpath.yaml.Yaml;

/** What a step does, and with which tool. A Plan, an Apply and a rollback pair up only within one family. */
public record StepKind(Family family, Role role) {
    static final StepKind UNRESOLVED = new StepKind(Family.NONE, Role.UNRESOLVED);

    /** The tool that a step runs. Harness keeps separate rollback records for each tool. */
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

    /** What a step does with its stack. */
    public enum Role {
        PLAN,
        APPLY,
        DESTROY,
        ROLLBACK,
        OTHER,
        /** The step stands for any steps at all: it is a template that is not in the project, or a runtime input. */
        UNRESOLVED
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
                        default -> Role.UNRESOLVED;
                    });
        }
        return switch (type) {
            case "TerraformPlan" -> new StepKind(Family.TERRAFORM, Role.PLAN);
            case "TerraformApply" -> new StepKind(Family.TERRAFORM, Role.APPLY);
            case "TerraformDestroy" -> new StepKind(Family.TERRAFORM, Role.DESTROY);
            case "TerraformRollback" -> new StepKind(Family.TERRAFORM, Role.ROLLBACK);
            case "TerragruntPlan" -> new StepKind(Family.TERRAGRUNT, Role.PLAN);
            case "TerragruntApply" -> new StepKind(Family.TERRAGRUNT, Role.APPLY);
            case "TerragruntDestroy" -> new StepKind(Family.TERRAGRUNT, Role.DESTROY);
            case "TerragruntRollback" -> new StepKind(Family.TERRAGRUNT, Role.ROLLBACK);
            case "TerraformCloudRollback" -> new StepKind(Family.CLOUD, Role.ROLLBACK);
            default ->
                type.isEmpty() || HarnessValue.isExpression(type) ? UNRESOLVED : new StepKind(Family.NONE, Role.OTHER);
        };
    }
}
