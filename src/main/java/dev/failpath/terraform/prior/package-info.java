/** What is deployed before the first run: the objects of a plan, a state or a revision, after moves and imports. */
@NullMarked
package dev.failpath.terraform.prior;

import org.jspecify.annotations.NullMarked;
