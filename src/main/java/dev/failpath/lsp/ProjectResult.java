package dev.failpath.lsp;

import dev.failpath.check.Check;
import dev.failpath.check.CheckResult;
import java.nio.file.Path;
import java.util.List;

/**
 * What one check of a project gave.
 *
 * @param errors what {@code check} would print on standard error, before it exits with 2
 */
record ProjectResult(List<ShownFinding> findings, List<String> errors) {
    static final ProjectResult NONE = new ProjectResult(List.of(), List.of());

    static ProjectResult of(Check check, Path root) {
        CheckResult result = check.result(false);
        return new ProjectResult(
                result.entries().stream()
                        .map(entry -> ShownFinding.of(entry, check))
                        .toList(),
                result.crashes().stream().map(crash -> crash.messageFrom(root)).toList());
    }

    static ProjectResult failed(String error) {
        return new ProjectResult(List.of(), List.of(error));
    }
}
