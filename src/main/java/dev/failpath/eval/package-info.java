/** Partial evaluation of HCL expressions. */
@NullMarked
package dev.failpath.eval;

import org.jspecify.annotations.NullMarked;
