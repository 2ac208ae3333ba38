package dev.failpath.lsp;

import dev.failpath.check.Check;
import dev.failpath.check.CheckResult;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import java.util.Optional;
import java.util.function.Supplier;

/** A finding in the editor. Trying its fix costs another check, so that waits until the user asks for it. */
record ShownFinding(CheckResult.Entry entry, Check check, Supplier<Optional<Fix>> fix) {
    static ShownFinding of(CheckResult.Entry entry, Check check) {
        return new ShownFinding(entry, check, new Lazy<>(() -> check.verifiedFix(entry.finding())));
    }

    Finding finding() {
        return entry.finding();
    }

    Span span() {
        return finding().span();
    }
}
