/** What the paths of one pass share: the failures that it injects, what it records, and its caches. */
@NullMarked
package dev.failpath.flow.pass;

import org.jspecify.annotations.NullMarked;
