/** What names mean in one instance of a module or a resource. */
@NullMarked
package dev.failpath.terraform.scope;

import org.jspecify.annotations.NullMarked;
