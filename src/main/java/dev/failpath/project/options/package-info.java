/** What the user asks for: paths, options and {@code .failpath.yaml}. */
@NullMarked
package dev.failpath.project.options;

import org.jspecify.annotations.NullMarked;
