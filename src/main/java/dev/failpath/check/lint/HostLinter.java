package dev.failpath.check.lint;

import dev.failpath.host.FoundHosts;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.HostVisitor;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Crash;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Shows script hosts to the rules that work on every kind of host. */
record HostLinter(List<Rule> rules) {
    ModuleLintResult visit(Path folder, FoundHosts found) {
        return ModuleLintResult.of(folder, found, findingsIn(found.hosts()));
    }

    List<Finding> findingsIn(List<ScriptHost> hosts) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule instanceof HostVisitor visitor) {
                forEach(
                        hosts,
                        host -> visitor.visitHost(
                                host, finding -> findings.add(grouped(withEditEffect(finding, host), host))));
            }
        }
        return findings;
    }

    private record SameAdvice(Path folder, String help) implements Cause {}

    /** An image that a hundred scripts build would otherwise get a hundred notes that say to retry `apt-get`. */
    private static Finding grouped(Finding finding, ScriptHost host) {
        return host.isOneOfMany() && finding.severity() == Severity.NOTE
                ? finding.withCause(new SameAdvice(host.owner().file().path().resolveSibling(""), finding.help()))
                : finding;
    }

    private static Finding withEditEffect(Finding finding, ScriptHost host) {
        if (finding.fix() != null && !finding.fix().edits().stream().allMatch(host.editor()::accepts)) {
            return finding.withFix(Optional.empty());
        }
        return host.editEffect().isEmpty()
                ? finding
                : finding.withFix(Optional.ofNullable(finding.fix()).map(fix -> fix.alsoRisking(host.editEffect())));
    }

    /** An internal error names the file of the host that was being visited. */
    static <H extends ScriptHost> void forEach(List<H> hosts, Consumer<H> visit) {
        for (H host : hosts) {
            Crash.attributedTo(host.declaration().header().file().path(), () -> {
                visit.accept(host);
                return host;
            });
        }
    }
}
