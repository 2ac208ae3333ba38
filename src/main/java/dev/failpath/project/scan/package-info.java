/** Searches files as text, to tell which modules are worth parsing. */
@NullMarked
package dev.failpath.project.scan;

import org.jspecify.annotations.NullMarked;
