/** Applies ignore comments to findings, and works out where a new one is harmless. */
@NullMarked
package dev.failpath.check.ignore;

import org.jspecify.annotations.NullMarked;
