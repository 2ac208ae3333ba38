/** Runs of {@code apply} and {@code destroy} in which one provisioner fails. */
@NullMarked
package dev.failpath.simulate.terraform;

import org.jspecify.annotations.NullMarked;
