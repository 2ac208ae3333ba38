/** Decides what is secret. Whatever a report quotes or names of a user's files passes through {@link dev.failpath.secret.Secrets}. */
@NullMarked
package dev.failpath.secret;

import org.jspecify.annotations.NullMarked;
