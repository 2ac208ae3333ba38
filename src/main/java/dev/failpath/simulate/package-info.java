/** What the simulations of modules and of pipelines share: the user's request, and the shapes of their results. */
@NullMarked
package dev.failpath.simulate;

import org.jspecify.annotations.NullMarked;
