/** The abstract interpreter that runs scripts under what-if failures. */
@NullMarked
package dev.failpath.flow;

import org.jspecify.annotations.NullMarked;
