/** Plans and state as Terraform writes them in JSON: their records, and the readers that stream them. */
@NullMarked
package dev.failpath.terraform.plan;

import org.jspecify.annotations.NullMarked;
