/** One small visitor for each rule, and the finding that they all produce. */
@NullMarked
package dev.failpath.rule;

import org.jspecify.annotations.NullMarked;
