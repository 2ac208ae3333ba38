/** Harness pipelines and templates: stages, steps and failure strategies. */
@NullMarked
package dev.failpath.harness;

import org.jspecify.annotations.NullMarked;
