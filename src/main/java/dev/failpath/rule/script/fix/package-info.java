/** The edits that the script rules offer, and the hazards that rule them out. */
@NullMarked
package dev.failpath.rule.script.fix;

import org.jspecify.annotations.NullMarked;
