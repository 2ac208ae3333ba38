/** The interpreter itself: shell constructs, builtins, word expansion, and the effects of programs. */
@NullMarked
package dev.failpath.flow.sh;

import org.jspecify.annotations.NullMarked;
