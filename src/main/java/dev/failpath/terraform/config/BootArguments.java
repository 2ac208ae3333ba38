package dev.failpath.terraform.config;

import dev.failpath.yaml.Yaml;
/** The arguments of resources that hold a boot script. */
public record BootArguments() {
    public static final BootArguments BUILT_IN = new BootArguments();

    /** Adds a team's own entries, from the key {@code boot-scripts} of the configuration. */
    public static BootArguments with(Yaml entries) {
        return BUILT_IN;
    }

    boolean mayBeIn(String text) {
        return false;
    }

    boolean areIn(Resource resource) {
        return false;
    }
}
