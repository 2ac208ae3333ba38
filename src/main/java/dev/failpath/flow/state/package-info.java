/** The state of one path through a script, its injected failure, and how two paths are joined. */
@NullMarked
package dev.failpath.flow.state;

import org.jspecify.annotations.NullMarked;
