/** Simulations in each output format. */
@NullMarked
package dev.failpath.report.simulation;

import org.jspecify.annotations.NullMarked;
