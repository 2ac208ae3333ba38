/** The baseline: findings that a team has accepted for now. */
@NullMarked
package dev.failpath.check.baseline;

import org.jspecify.annotations.NullMarked;
