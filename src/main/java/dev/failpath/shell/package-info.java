/** POSIX shell and bash as immutable records. No parser type leaves this package. */
@NullMarked
package dev.failpath.shell;

import org.jspecify.annotations.NullMarked;
