/** One run of {@code check}: lints a project, then applies ignore comments, the baseline and fixes. */
@NullMarked
package dev.failpath.check;

import org.jspecify.annotations.NullMarked;
