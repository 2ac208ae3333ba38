/** What a script's author meant: failure handlers, probes, bounded waits and logs. */
@NullMarked
package dev.failpath.flow.intent;

import org.jspecify.annotations.NullMarked;
