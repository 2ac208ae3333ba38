/** A module compared with the same folder at an earlier git revision. */
@NullMarked
package dev.failpath.terraform.revision;

import org.jspecify.annotations.NullMarked;
