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
record Surroundings(
        Stage stage,
        Lane lane,
        Variables variables,
        List<Gate> gates,
        List<String> groups,
        Strategies strategies,
        List<Term> selectors,
        boolean isFromTemplate,
        @Nullable Span usedAt) {
    /** Within a group or a step, which may have a gate, strategies and selectors of its own. */
    Surroundings inside(Yaml owner, Yaml ownSelectors, Position position) {
        List<Term> own = variables.termsOf(ownSelectors);
        return new Surroundings(
                stage,
                lane,
                variables,
                plus(gates, Gate.of(owner, position, variables)),
                groups,
                strategies.under(owner.get("failureStrategies")),
                own.isEmpty() ? selectors : own,
                isFromTemplate,
                usedAt);
    }

    Surroundings inGroup(String identifier) {
        return new Surroundings(
                stage, lane, variables, gates, plus(groups, identifier), strategies, selectors, isFromTemplate, usedAt);
    }

    Surroundings inTemplate(Span use) {
        return new Surroundings(
                stage, lane, variables, gates, groups, strategies, selectors, true, usedAt == null ? use : usedAt);
    }

    /** Rollback steps do not inherit the strategies of their stage. */
    Surroundings in(Lane other) {
        return new Surroundings(
                stage,
                other,
                variables,
                gates,
                groups,
                other.isForward() ? strategies : Strategies.NONE,
                selectors,
                isFromTemplate,
                usedAt);
    }

    Surroundings with(Strategies others) {
        return new Surroundings(stage, lane, variables, gates, groups, others, selectors, isFromTemplate, usedAt);
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
