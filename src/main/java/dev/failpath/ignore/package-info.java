/** The {@code failpath-ignore} comments of a file, and the lines that each covers. */
@NullMarked
package dev.failpath.ignore;

import org.jspecify.annotations.NullMarked;
