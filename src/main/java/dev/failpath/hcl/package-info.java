/** HCL, native and JSON, as immutable records. No parser type leaves this package. */
@NullMarked
package dev.failpath.hcl;

import org.jspecify.annotations.NullMarked;
