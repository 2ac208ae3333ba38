/** The texts that {@code failpath init} writes and prints. */
@NullMarked
package dev.failpath.cli.init;

import org.jspecify.annotations.NullMarked;
