/** The files that resources write and read, and the uses of one file that the dependency graph leaves unordered. */
@NullMarked
package dev.failpath.terraform.order;

import org.jspecify.annotations.NullMarked;
