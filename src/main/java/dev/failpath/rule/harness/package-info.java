/** The rules about Harness pipelines. */
@NullMarked
package dev.failpath.rule.harness;

import org.jspecify.annotations.NullMarked;
