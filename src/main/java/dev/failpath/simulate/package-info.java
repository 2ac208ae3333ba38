/** Runs of apply and destroy under an injected failure. */
@NullMarked
package dev.failpath.simulate;

import org.jspecify.annotations.NullMarked;
