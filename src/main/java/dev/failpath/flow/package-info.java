/** The entry points of the script interpreter. */
@NullMarked
package dev.failpath.flow;

import org.jspecify.annotations.NullMarked;
