/** Provisioners as script hosts: what each starts, on which machine, and what its failure does. */
@NullMarked
package dev.failpath.terraform.provision;

import org.jspecify.annotations.NullMarked;
