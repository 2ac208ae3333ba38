/** Harness's ShellScript and Run steps as script hosts. */
@NullMarked
package dev.failpath.harness.script;

import org.jspecify.annotations.NullMarked;
