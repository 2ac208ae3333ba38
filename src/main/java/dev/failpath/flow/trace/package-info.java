/** What the interpreter returns: the commands that run, and what follows when each fails. */
@NullMarked
package dev.failpath.flow.trace;

import org.jspecify.annotations.NullMarked;
