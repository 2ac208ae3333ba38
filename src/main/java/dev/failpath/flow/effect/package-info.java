/** What one program does to a path: the files that it finds and makes, and what follows from its failure. */
@NullMarked
package dev.failpath.flow.effect;

import org.jspecify.annotations.NullMarked;
