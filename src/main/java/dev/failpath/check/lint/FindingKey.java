package dev.failpath.check.lint;

import dev.failpath.host.HostDeclaration;
import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import java.util.List;

/**
 * Identifies a finding within one run: its rule, its place and the hosts that reach it. Its level and its fix do not
 * count.
 *
 * @param written differs from the span for a note on the call of an installed module
 */
public record FindingKey(String rule, Span span, String subject, List<Span> hosts, Span written) {
    public static FindingKey of(Finding finding) {
        return new FindingKey(
                finding.rule(),
                finding.span(),
                finding.subject(),
                finding.hosts().stream().map(HostDeclaration::header).toList(),
                finding.asWritten().span());
    }
}
