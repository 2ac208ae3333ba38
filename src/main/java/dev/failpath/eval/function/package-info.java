/** Terraform's built-in functions. */
@NullMarked
package dev.failpath.eval.function;

import org.jspecify.annotations.NullMarked;
