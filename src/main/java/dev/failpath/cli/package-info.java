/** The command line. */
@NullMarked
package dev.failpath.cli;

import org.jspecify.annotations.NullMarked;
