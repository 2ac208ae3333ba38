/** One lint run: shows each module to the rules and puts their findings in order. */
@NullMarked
package dev.failpath.check;

import org.jspecify.annotations.NullMarked;
