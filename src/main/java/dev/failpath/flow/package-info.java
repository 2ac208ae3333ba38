/** The entry points of the script interpreter, which docs/interpreter.md describes. */
@NullMarked
package dev.failpath.flow;

import org.jspecify.annotations.NullMarked;
