package dev.failpath.rule;

import java.util.Locale;

/** From the least to the most serious. */
public enum Severity {
    NOTE,
    WARNING,
    ERROR;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
