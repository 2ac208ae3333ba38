/** Values that may be partly unknown, with their types, conversions and operators. */
@NullMarked
package dev.failpath.eval.value;

import org.jspecify.annotations.NullMarked;
