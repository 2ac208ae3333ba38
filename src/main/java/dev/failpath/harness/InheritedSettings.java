package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a step inherits from its stage and the groups around it.
 *
 * @param usedAt where the outermost step or group template around the step is used; null if there is none
 */
record InheritedSettings(
        Stage stage,
        StepSection section,
        PipelineVariables variables,
        List<RunCondition> conditions,
        List<String> groups,
        FailureStrategies strategies,
        List<HarnessValue> selectors,
        boolean isFromTemplate,
        @Nullable Span usedAt) {
    /**
     * Returns the settings inside a group or a step, which may have its own condition, strategies and delegate
     * selectors.
     */
    InheritedSettings inside(Yaml owner, Yaml ownSelectors, RunPosition position) {
        List<HarnessValue> own = variables.valuesOf(ownSelectors);
        return new InheritedSettings(
                stage,
                section,
                variables,
                plus(conditions, RunCondition.of(owner, position, variables)),
                groups,
                strategies.under(owner.get("failureStrategies"), variables),
                own.isEmpty() ? selectors : own,
                isFromTemplate,
                usedAt);
    }

    InheritedSettings inGroup(String identifier) {
        return new InheritedSettings(
                stage,
                section,
                variables,
                conditions,
                plus(groups, identifier),
                strategies,
                selectors,
                isFromTemplate,
                usedAt);
    }

    InheritedSettings inTemplate(Span use) {
        return new InheritedSettings(
                stage,
                section,
                variables,
                conditions,
                groups,
                strategies,
                selectors,
                true,
                usedAt == null ? use : usedAt);
    }

    /** Returns the settings for another section of the stage. Rollback steps do not inherit the stage's strategies. */
    InheritedSettings in(StepSection other) {
        return new InheritedSettings(
                stage,
                other,
                variables,
                conditions,
                groups,
                other.isForward() ? strategies : FailureStrategies.NONE,
                selectors,
                isFromTemplate,
                usedAt);
    }

    InheritedSettings with(FailureStrategies others) {
        return new InheritedSettings(
                stage, section, variables, conditions, groups, others, selectors, isFromTemplate, usedAt);
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
