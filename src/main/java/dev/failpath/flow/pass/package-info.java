/** One pass of the interpreter over a script: the failures that it injects, and what it records. */
@NullMarked
package dev.failpath.flow.pass;

import org.jspecify.annotations.NullMarked;
