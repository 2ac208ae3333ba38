package dev.failpath.host;

import java.util.Locale;

/** The kinds of script host. The configuration can turn each off, except provisioners. */
public enum HostKind {
    PROVISIONER,
    BOOT,
    EXTERNAL,
    ACTION,
    PACKER,
    TERRAGRUNT,
    HARNESS;

    /** The word in the configuration and in JSON. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
