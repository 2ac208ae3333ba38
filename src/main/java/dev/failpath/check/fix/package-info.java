/** Tries fixes on unsaved copies of the files, and keeps those that remove a finding and add none. */
@NullMarked
package dev.failpath.check.fix;

import org.jspecify.annotations.NullMarked;
