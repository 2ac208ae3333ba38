/** Reads a git repository, and never changes it. */
@NullMarked
package dev.failpath.project.git;

import org.jspecify.annotations.NullMarked;
