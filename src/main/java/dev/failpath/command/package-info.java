/** What commands do, read from the tables in rules/commands. */
@NullMarked
package dev.failpath.command;

import org.jspecify.annotations.NullMarked;
