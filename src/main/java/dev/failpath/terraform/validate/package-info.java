/** What Terraform and OpenTofu reject in provisioners and connections. */
@NullMarked
package dev.failpath.terraform.validate;

import org.jspecify.annotations.NullMarked;
