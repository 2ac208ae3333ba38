/** Modules, resources, provisioners and the scripts that they run. */
@NullMarked
package dev.failpath.terraform;

import org.jspecify.annotations.NullMarked;
