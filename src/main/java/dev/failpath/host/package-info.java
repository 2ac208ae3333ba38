/** Script hosts: anything that runs a script, as the script rules and fixes see it. */
@NullMarked
package dev.failpath.host;

import org.jspecify.annotations.NullMarked;
