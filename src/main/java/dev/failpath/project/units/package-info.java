/** Finds the Terragrunt units that run a module. */
@NullMarked
package dev.failpath.project.units;

import org.jspecify.annotations.NullMarked;
