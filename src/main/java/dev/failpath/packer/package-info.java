/** Packer's HCL2 templates, and their provisioners as script hosts. */
@NullMarked
package dev.failpath.packer;

import org.jspecify.annotations.NullMarked;
