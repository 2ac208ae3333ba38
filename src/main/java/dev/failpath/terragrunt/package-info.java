/** Terragrunt's units, and their hooks as script hosts. */
@NullMarked
package dev.failpath.terragrunt;

import org.jspecify.annotations.NullMarked;
