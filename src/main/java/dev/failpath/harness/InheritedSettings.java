package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the stage and the groups around a step pass on to it.
 *
 * @param usedAt where the outermost step or group template around it is used
 */
record InheritedSettings(
        Stage stage,
        StepSection lane,
        PipelineVariables variables,
        List<RunCondition> gates,
        List<String> groups,
        FailureStrategies strategies,
        List<HarnessValue> selectors,
        boolean isFromTemplate,
        @Nullable Span usedAt) {
    /** Within a group or a step, which may have a gate, strategies and selectors of its own. */
    InheritedSettings inside(Yaml owner, Yaml ownSelectors, RunPosition position) {
        List<HarnessValue> own = variables.termsOf(ownSelectors);
        return new InheritedSettings(
                stage,
                lane,
                variables,
                plus(gates, RunCondition.of(owner, position, variables)),
                groups,
                strategies.under(owner.get("failureStrategies")),
                own.isEmpty() ? selectors : own,
                isFromTemplate,
                usedAt);
    }

    InheritedSettings inGroup(String identifier) {
        return new InheritedSettings(
                stage, lane, variables, gates, plus(groups, identifier), strategies, selectors, isFromTemplate, usedAt);
    }

    InheritedSettings inTemplate(Span use) {
        return new InheritedSettings(
                stage, lane, variables, gates, groups, strategies, selectors, true, usedAt == null ? use : usedAt);
    }

    /** Rollback steps do not inherit the strategies of their stage. */
    InheritedSettings in(StepSection other) {
        return new InheritedSettings(
                stage,
                other,
                variables,
                gates,
                groups,
                other.isForward() ? strategies : FailureStrategies.NONE,
                selectors,
                isFromTemplate,
                usedAt);
    }

    InheritedSettings with(FailureStrategies others) {
        return new InheritedSettings(stage, lane, variables, gates, groups, others, selectors, isFromTemplate, usedAt);
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
