package dev.failpath.check;

import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.List;

/** One rule's finding at one place, as some provisioners reach it. It is the same whatever its level and its fix. */
record Occurrence(String rule, Span span, String subject, List<Span> provisioners) {
    static Occurrence of(Finding finding) {
        return new Occurrence(
                finding.rule(),
                finding.span(),
                finding.subject(),
                finding.provisioners().stream().map(Provisioner::header).toList());
    }
}
