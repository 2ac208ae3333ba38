/** Shows modules, script hosts and pipelines to the rules, and gives each finding its level. */
@NullMarked
package dev.failpath.check.lint;

import org.jspecify.annotations.NullMarked;
