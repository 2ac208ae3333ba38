package dev.failpath.terraform.config;

import dev.failpath.source.Span;

/** What a resource instance runs in one of its phases: a provisioner, or an action. */
public interface ResourceStep {
    StepPhase phase();

    /** The position from 1: of a provisioner among all those of its resource, and of an action among those of its event. */
    int index();

    Span header();

    Span span();

    default boolean atDestroy() {
        return phase() == StepPhase.DESTROY;
    }

    default boolean continuesOnFailure() {
        return false;
    }
}
