/** Partial evaluation of HCL expressions. An unknown is an ordinary value. */
@NullMarked
package dev.failpath.eval;

import org.jspecify.annotations.NullMarked;
