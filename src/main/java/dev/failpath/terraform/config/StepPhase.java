package dev.failpath.terraform.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** When a resource instance runs a step. Provisioners have the first two phases, and the others are the events of actions. */
public enum StepPhase {
    CREATE,
    DESTROY,
    BEFORE_CREATE,
    AFTER_CREATE,
    BEFORE_UPDATE,
    AFTER_UPDATE;

    /** The phases of an object that is created or updated, in the order in which they run. */
    public static final List<StepPhase> OF_WRITES =
            List.of(BEFORE_CREATE, BEFORE_UPDATE, CREATE, AFTER_CREATE, AFTER_UPDATE);

    public static final List<StepPhase> ALL =
            List.of(BEFORE_CREATE, BEFORE_UPDATE, CREATE, AFTER_CREATE, AFTER_UPDATE, DESTROY);

    /** Returns the phase of an event such as {@code after_create}. */
    public static Optional<StepPhase> ofEvent(String name) {
        return OF_WRITES.stream()
                .filter(phase -> phase.isEvent() && phase.label().equals(name))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isEvent() {
        return isBeforeChange() || isAfterChange();
    }

    /** Whether a failure keeps the change from starting, so that the next apply runs the phase again. */
    public boolean isBeforeChange() {
        return this == BEFORE_CREATE || this == BEFORE_UPDATE;
    }

    /** Whether the change is in the state by then, so that a failure leaves no trace there. */
    public boolean isAfterChange() {
        return this == AFTER_CREATE || this == AFTER_UPDATE;
    }

    public boolean isOfUpdate() {
        return this == BEFORE_UPDATE || this == AFTER_UPDATE;
    }
}
