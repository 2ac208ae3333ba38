/** What the interpreter is given: the process to start, and the files that it finds. */
@NullMarked
package dev.failpath.flow.launch;

import org.jspecify.annotations.NullMarked;
