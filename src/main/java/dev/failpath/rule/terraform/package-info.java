/** The rules about Terraform configuration. */
@NullMarked
package dev.failpath.rule.terraform;

import org.jspecify.annotations.NullMarked;
