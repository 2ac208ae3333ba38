/** A step of the build. None of it is in the jar. */
@NullMarked
package dev.failpath.build;

import org.jspecify.annotations.NullMarked;
