package dev.failpath.terraform.validate;

import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import org.jspecify.annotations.Nullable;

/**
 * Something that the engine refuses, when it reads the configuration or when it comes to run it.
 *
 * @param provisioner the block that holds it, if one does
 */
public record Rejection(
        Span span, String message, String help, @Nullable Provisioner provisioner) {}
