package dev.failpath.terraform.plan;

import java.util.Map;

/**
 * A provisioner in a plan's copy of the configuration, which lacks {@code when} and {@code on_failure}.
 *
 * @param constants the arguments that refer to nothing, by name
 */
public record PlannedProvisioner(String type, Map<String, StoredValue> constants) {}
