/** What is known of the machine that a script runs on: its files, users and packages. */
@NullMarked
package dev.failpath.flow.machine;

import org.jspecify.annotations.NullMarked;
