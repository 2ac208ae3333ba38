/** Runs of a Harness pipeline in which one step fails. */
@NullMarked
package dev.failpath.simulate.harness;

import org.jspecify.annotations.NullMarked;
