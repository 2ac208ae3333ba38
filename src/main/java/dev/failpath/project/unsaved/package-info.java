/** Text that is not saved yet: that of an editor, of standard input, or of a fix that is being tried. */
@NullMarked
package dev.failpath.project.unsaved;

import org.jspecify.annotations.NullMarked;
