/** The scripts in a module that are no provisioners, as script hosts. */
@NullMarked
package dev.failpath.terraform.script;

import org.jspecify.annotations.NullMarked;
