package dev.failpath.check.lint;

import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.util.List;

/** One rule's finding at one place, as some provisioners reach it. It is the same whatever its level and its fix. */
public record Occurrence(String rule, Span span, String subject, List<Span> provisioners) {
    public static Occurrence of(Finding finding) {
        return new Occurrence(
                finding.rule(),
                finding.span(),
                finding.subject(),
                finding.hosts().stream().map(Provisioner::header).toList());
    }
}
