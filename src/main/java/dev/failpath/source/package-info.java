/** Files, places in them, and text that remembers where each piece of it was written. */
@NullMarked
package dev.failpath.source;

import org.jspecify.annotations.NullMarked;
