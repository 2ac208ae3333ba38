/** What a run covers: the project root, its modules and who calls them. */
@NullMarked
package dev.failpath.project;

import org.jspecify.annotations.NullMarked;
