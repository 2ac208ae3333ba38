/** The rules about scripts. They work on any script host, and know nothing of Terraform. */
@NullMarked
package dev.failpath.rule.script;

import org.jspecify.annotations.NullMarked;
