/** A root module expanded into its resource instances, for the simulator. */
@NullMarked
package dev.failpath.terraform.deploy;

import org.jspecify.annotations.NullMarked;
