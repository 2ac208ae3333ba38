package dev.failpath.simulate;

import java.util.Locale;

/** The Terraform command that a run performs. */
public enum Operation {
    APPLY,
    DESTROY;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
