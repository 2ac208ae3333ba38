package dev.failpath.harness;

import dev.failpath.source.PosixPaths;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The configuration that a step applies, and that Harness records for a rollback.
 *
 * @param step the one that spells it out, which is the Plan for an Apply that inherits
 * @param path within the folder, for Terragrunt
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
    public enum Keeper {
        /** A backend, or something that is not known. */
        ELSEWHERE,
        HARNESS,
        NOBODY,
        /** Harness does not, and the step has no backend settings; the Terraform files could not be read. */
        PROBABLY_NOBODY;

        public boolean isMissing() {
            return this == NOBODY || this == PROBABLY_NOBODY;
        }
    }

    static Stack of(PipelineStep step, Function<String, Optional<ModuleConfig>> modules) {
        Yaml settings = settingsOf(step);
        Yaml store = settings.get("configFiles", "store", "spec");
        HarnessValue folder = step.termOf(store.get("folderPath"));
        return new Stack(
                step,
                step.termOf(store.get("connectorRef")).orElse(HarnessValue.UNKNOWN),
                step.termOf(store.get("repoName")),
                store.isPresent() && folder.isLiteral()
                        ? new HarnessValue(PosixPaths.clean("./" + folder.text()), folder.stage())
                        : folder.orElse(HarnessValue.UNKNOWN),
                step.termOf(settings.get("moduleConfig", "path")),
                step.termOf(settings.get("workspace"))
                        .orElse(settings instanceof Yaml.Mapping ? "default" : HarnessValue.UNKNOWN),
                step.termsOf(settings.get("targets")).stream()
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

    public Optional<ModuleConfig> module() {
        return folder.isLiteral() && step.family() == StepKind.Family.TERRAFORM
                ? modules.apply(folder.text())
                : Optional.empty();
    }

    /** Its targets or, without any, its folder. A Terraform Cloud run has only a workspace. */
    public List<String> contents() {
        return targets.isEmpty()
                ? List.of((step.family() == StepKind.Family.CLOUD ? workspace : folder).text())
                : targets;
    }

    public Keeper keeper() {
        if (step.family() != StepKind.Family.TERRAFORM || step.usesCloudCli()) {
            return Keeper.ELSEWHERE;
        }
        HarnessValue skips = step.termOf(step.configuration().get("skipStateStorage"));
        boolean isSkipped = skips.text().equalsIgnoreCase("true");
        boolean hasSettings = !settingsOf(step).get("backendConfig").entries().isEmpty()
                || settingsOf(step).get("backendConfig") instanceof Yaml.Scalar;
        ModuleConfig module =
                module().filter(found -> found.problems().isEmpty()).orElse(null);
        if (module == null) {
            return isSkipped && !hasSettings ? Keeper.PROBABLY_NOBODY : Keeper.ELSEWHERE;
        }
        return module.hasBackend(hasSettings) || !skips.isLiteral()
                ? Keeper.ELSEWHERE
                : isSkipped ? Keeper.NOBODY : Keeper.HARNESS;
    }

    /** What is sure to differ from the other, if anything is. Two connectors may well lead to one named repository. */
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
