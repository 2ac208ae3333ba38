/** The steps of the build. None of them is in the jar. */
@NullMarked
package dev.failpath.build;

import org.jspecify.annotations.NullMarked;
