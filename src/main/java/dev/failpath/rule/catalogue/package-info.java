/** The list of all rules. */
@NullMarked
package dev.failpath.rule.catalogue;

import org.jspecify.annotations.NullMarked;
