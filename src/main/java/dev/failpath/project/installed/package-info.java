/** Finds the modules that {@code terraform init} has installed, and the calls in the project that lead to them. */
@NullMarked
package dev.failpath.project.installed;

import org.jspecify.annotations.NullMarked;
