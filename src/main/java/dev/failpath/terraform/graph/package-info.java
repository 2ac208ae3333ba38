/** Terraform's dependency graph, and what a resource's place in it means. */
@NullMarked
package dev.failpath.terraform.graph;

import org.jspecify.annotations.NullMarked;
