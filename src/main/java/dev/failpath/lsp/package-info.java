/** The language server: the protocol, and when to check again. What is found is {@code check}'s business. */
@NullMarked
package dev.failpath.lsp;

import org.jspecify.annotations.NullMarked;
