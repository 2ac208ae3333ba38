/** Modules, resources and provisioners as they are written, and the calls between modules. */
@NullMarked
package dev.failpath.terraform.config;

import org.jspecify.annotations.NullMarked;
