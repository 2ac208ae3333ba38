/** YAML to immutable records that know their place in the real file. */
@NullMarked
package dev.failpath.yaml;

import org.jspecify.annotations.NullMarked;
