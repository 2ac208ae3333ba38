/** Findings in each output format. */
@NullMarked
package dev.failpath.report.findings;

import org.jspecify.annotations.NullMarked;
