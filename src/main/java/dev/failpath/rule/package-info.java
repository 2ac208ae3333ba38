/** What every rule is and reports: findings, their levels and their fixes. */
@NullMarked
package dev.failpath.rule;

import org.jspecify.annotations.NullMarked;
