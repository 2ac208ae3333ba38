package dev.failpath.simulate.terraform;

import java.util.Locale;

/** What a run is asked to do. */
public enum Operation {
    APPLY,
    DESTROY;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
