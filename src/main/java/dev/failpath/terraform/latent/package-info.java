/** What is sure or likely to fail when a provisioner runs, judged from its files and its user. */
@NullMarked
package dev.failpath.terraform.latent;

import org.jspecify.annotations.NullMarked;
