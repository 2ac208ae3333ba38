/** One renderer for each output format. */
@NullMarked
package dev.failpath.report;

import org.jspecify.annotations.NullMarked;
