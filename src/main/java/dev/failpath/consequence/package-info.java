/** What a failure comes to. {@code check} and {@code simulate} both ask this package, so that they agree. */
@NullMarked
package dev.failpath.consequence;

import org.jspecify.annotations.NullMarked;
