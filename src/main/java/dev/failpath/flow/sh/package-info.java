/** The shell's constructs, builtins and word expansion. */
@NullMarked
package dev.failpath.flow.sh;

import org.jspecify.annotations.NullMarked;
