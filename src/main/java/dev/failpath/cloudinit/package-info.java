/** What cloud-init makes of user data: its parts, their merging, and the scripts and files that result. */
@NullMarked
package dev.failpath.cloudinit;

import org.jspecify.annotations.NullMarked;
