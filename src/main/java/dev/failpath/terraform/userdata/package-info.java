/** Evaluates the arguments that hold a boot script, and follows their text through Terraform's encodings. */
@NullMarked
package dev.failpath.terraform.userdata;

import org.jspecify.annotations.NullMarked;
