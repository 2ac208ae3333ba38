/** The variants of an evaluation: one for each way in which its unknown conditions can go. */
@NullMarked
package dev.failpath.eval.variant;

import org.jspecify.annotations.NullMarked;
