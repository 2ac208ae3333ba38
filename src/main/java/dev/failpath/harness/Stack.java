package dev.failpath.harness;

import dev.failpath.source.PosixPaths;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The Terraform configuration that a step applies, and that Harness records for a rollback.
 *
 * @param step the step in which the configuration is written, which is the Plan if an Apply inherits it
 * @param path Terragrunt's path within the folder
 */
public record Stack(
        PipelineStep step,
        HarnessValue connector,
        HarnessValue repository,
        HarnessValue folder,
        HarnessValue path,
        HarnessValue workspace,
        List<String> targets,
        Function<String, Optional<ModuleConfig>> modules) {
    /** Where the state is kept. */
    public enum StateStore {
        /** A backend keeps the state, or its place is not known. */
        BACKEND_OR_UNKNOWN,
        HARNESS,
        NONE,
        /** State storage is skipped and the step has no backend settings, but the Terraform files could not be read. */
        PROBABLY_NONE;

        public boolean isMissing() {
            return this == NONE || this == PROBABLY_NONE;
        }
    }

    static Stack of(PipelineStep step, Function<String, Optional<ModuleConfig>> modules) {
        Yaml settings = settingsOf(step);
        Yaml store = settings.get("configFiles", "store", "spec");
        HarnessValue folder = step.valueOf(store.get("folderPath"));
        return new Stack(
                step,
                step.valueOf(store.get("connectorRef")).orElse(HarnessValue.UNKNOWN),
                step.valueOf(store.get("repoName")),
                store.isPresent() && folder.isLiteral()
                        ? new HarnessValue(PosixPaths.clean("./" + folder.text()), folder.stage())
                        : folder.orElse(HarnessValue.UNKNOWN),
                step.valueOf(settings.get("moduleConfig", "path")),
                step.valueOf(settings.get("workspace"))
                        .orElse(settings instanceof Yaml.Mapping ? "default" : HarnessValue.UNKNOWN),
                step.valuesOf(settings.get("targets")).stream()
                        .map(HarnessValue::text)
                        .toList(),
                modules);
    }

    private static Yaml settingsOf(PipelineStep step) {
        return step.family() == StepKind.Family.CLOUD
                ? step.written().get("spec", "spec")
                : step.is(StepKind.Role.PLAN)
                        ? step.configuration()
                        : step.configuration().get("spec");
    }

    public List<VarFile> varFiles() {
        return VarFile.allIn(settingsOf(step).get("varFiles"), step);
    }

    public Optional<ModuleConfig> module() {
        return folder.isLiteral() && step.family() == StepKind.Family.TERRAFORM
                ? modules.apply(folder.text())
                : Optional.empty();
    }

    /** Returns what the stack covers: its targets, or else its folder, or for Terraform Cloud its workspace. */
    public List<String> contents() {
        return targets.isEmpty()
                ? List.of((step.family() == StepKind.Family.CLOUD ? workspace : folder).text())
                : targets;
    }

    public StateStore stateStore() {
        if (step.family() != StepKind.Family.TERRAFORM || step.usesCloudCli()) {
            return StateStore.BACKEND_OR_UNKNOWN;
        }
        HarnessValue skips = step.valueOf(step.configuration().get("skipStateStorage"));
        boolean isSkipped = skips.text().equalsIgnoreCase("true");
        boolean hasSettings = !settingsOf(step).get("backendConfig").entries().isEmpty()
                || settingsOf(step).get("backendConfig") instanceof Yaml.Scalar;
        ModuleConfig module =
                module().filter(found -> found.problems().isEmpty()).orElse(null);
        if (module == null) {
            return isSkipped && !hasSettings ? StateStore.PROBABLY_NONE : StateStore.BACKEND_OR_UNKNOWN;
        }
        return module.hasBackend(hasSettings) || !skips.isLiteral()
                ? StateStore.BACKEND_OR_UNKNOWN
                : isSkipped ? StateStore.NONE : StateStore.HARNESS;
    }

    /**
     * Returns the name of a setting in which the two stacks are sure to differ, if there is one. Two connectors may
     * lead to the same repository, so they count only if neither stack names a repository.
     */
    public Optional<String> differenceFrom(Stack other) {
        boolean isOtherRepository = (repository.isEmpty() && other.repository.isEmpty())
                ? connector.differsFrom(other.connector)
                : !repository.isEmpty() && !other.repository.isEmpty() && repository.differsFrom(other.repository);
        if (isOtherRepository) {
            return Optional.of("repository");
        }
        if (folder.differsFrom(other.folder) || path.differsFrom(other.path)) {
            return Optional.of("folder");
        }
        return workspace.differsFrom(other.workspace) ? Optional.of("workspace") : Optional.empty();
    }
}
