/** What all reports share: file names and text that is safe for a terminal. */
@NullMarked
package dev.failpath.report;

import org.jspecify.annotations.NullMarked;
