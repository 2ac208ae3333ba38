package dev.failpath.terraform.validate;

import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import org.jspecify.annotations.Nullable;

/**
 * An error that the engine reports, when it loads the configuration or when it runs a provisioner.
 *
 * @param provisioner the provisioner that holds the error, if one does
 */
public record Rejection(
        Span span, String message, String help, @Nullable Provisioner provisioner) {}
