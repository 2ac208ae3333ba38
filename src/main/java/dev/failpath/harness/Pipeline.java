package dev.failpath.harness;

import static dev.failpath.harness.StepKind.Role.UNRESOLVED;

import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pipeline or a template, flattened into its steps, with the templates that it uses expanded.
 *
 * @param steps the steps stage by stage: first the forward steps of a stage, and then its rollback lists
 * @param files the document's file, and the files of the templates that it uses
 * @param modules finds the module that a {@code folderPath} names
 */
public record Pipeline(
        PipelineDocument document,
        List<PipelineStep> steps,
        Set<Path> files,
        Function<String, Optional<ModuleConfig>> modules) {
    /** Expands a document. Throws {@link SyntaxException} if it is too large or its templates nest too deep. */
    public static Pipeline of(
            PipelineDocument document, Templates templates, Function<String, Optional<ModuleConfig>> modules) {
        return new PipelineReader(document, templates).read(modules);
    }

    /** Whether the document holds whole stages. A step or group template does not show the steps around it. */
    public boolean hasStages() {
        return document.form() == PipelineDocument.Form.PIPELINE || document.form() == PipelineDocument.Form.STAGE;
    }

    public List<PipelineStep> steps(Predicate<PipelineStep> wanted) {
        return steps.stream().filter(wanted).toList();
    }

    /**
     * Whether this is a stage template that a pipeline of the project uses. It is better checked there, among the other
     * stages.
     */
    public boolean isPartOfAnother(List<Pipeline> project) {
        return document.form() == PipelineDocument.Form.STAGE
                && project.stream()
                        .anyMatch(user -> user.document.form() == PipelineDocument.Form.PIPELINE
                                && !user.document.file().equals(document.file())
                                && user.files.contains(document.file()));
    }

    public List<PipelineStep> applies() {
        return hasStages() ? steps(PipelineStep::isApply) : List.of();
    }

    public List<PipelineStep> rollbacks() {
        return hasStages() ? steps(step -> step.is(StepKind.Role.ROLLBACK)) : List.of();
    }

    public boolean has(Predicate<PipelineStep> wanted) {
        return steps.stream().anyMatch(wanted);
    }

    public boolean hasInStageOf(PipelineStep member, Predicate<PipelineStep> wanted) {
        return has(step -> step.stage().equals(member.stage()) && wanted.test(step));
    }

    /** Whether a rollback's stage has an Apply, and yet no Apply of the pipeline can have the rollback's identifier. */
    public boolean matchesNoApply(PipelineStep rollback) {
        return hasInStageOf(rollback, PipelineStep::isApply)
                && !has(step -> step.section().isForward()
                        && (step.is(UNRESOLVED) || (step.isApply() && step.mayMatch(rollback))));
    }

    /** Returns the Plans that a step can inherit, and the unresolved steps that may hold such a Plan, nearest last. */
    public List<PipelineStep> plansFor(PipelineStep inheritor) {
        return steps(step -> step.isBefore(inheritor)
                && step.section() != StepSection.MISPLACED
                && (inheritor.family() == StepKind.Family.CLOUD || step.stage().equals(inheritor.stage()))
                && (step.is(UNRESOLVED) || step.mayPlanFor(inheritor)));
    }

    /** Returns the stack that an Apply or a Destroy works on, or empty if the step inherits it from an unknown step. */
    public Optional<Stack> stackOf(PipelineStep step) {
        if (!step.inheritsPlan()) {
            return step.configuration().get("type").text().equals("InheritFromApply")
                    ? Optional.empty()
                    : Optional.of(Stack.of(step, modules));
        }
        List<PipelineStep> plans = plansFor(step);
        return plans.stream()
                .filter(plan -> plans.size() == 1 ? !plan.is(UNRESOLVED) : plan.isSameStackAs(step))
                .reduce((earlier, later) -> later)
                .map(plan -> Stack.of(plan, modules));
    }

    /**
     * Returns the address of each step, as {@code STAGE.STEP}. Steps that would share an address get their groups too,
     * and then a number: {@code deploy.group.apply#2}.
     */
    public Map<PipelineStep, String> addresses() {
        Map<String, Long> uses =
                steps.stream().collect(Collectors.groupingBy(step -> addressOf(step, false), Collectors.counting()));
        Map<String, Integer> seen = new HashMap<>();
        Map<PipelineStep, String> addresses = new LinkedHashMap<>();
        for (PipelineStep step : steps) {
            String address = addressOf(step, uses.getOrDefault(addressOf(step, false), 0L) > 1);
            int number = seen.merge(address, 1, Integer::sum);
            addresses.put(step, number == 1 ? address : address + "#" + number);
        }
        return addresses;
    }

    public static String addressOf(PipelineStep step, boolean withGroups) {
        return Stream.of(
                        List.of(step.stage().identifier()),
                        withGroups ? step.groups() : List.<String>of(),
                        List.of(step.identifier()))
                .flatMap(List::stream)
                .map(name -> name.isEmpty() ? "?" : name)
                .collect(Collectors.joining("."));
    }
}
