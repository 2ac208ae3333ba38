/** The rules about the run itself: files that were not read, and ignore comments that do nothing. */
@NullMarked
package dev.failpath.rule.meta;

import org.jspecify.annotations.NullMarked;
