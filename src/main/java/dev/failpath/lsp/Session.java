package dev.failpath.lsp;

import org.eclipse.lsp4j.services.LanguageClient;

/** What exists once the editor has sent {@code initialize}. */
record Session(LanguageClient remote, ClientFeatures features, Checker checker) {}
