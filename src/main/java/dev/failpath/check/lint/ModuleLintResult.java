package dev.failpath.check.lint;

import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ScriptHost;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What linting one module gave. Hosts are listed by their headers, so that a file which two modules link to counts once.
 *
 * @param files the module's own files, and the scripts and templates that it reads
 * @param unreadHosts the hosts whose scripts could not be read in full
 * @param observedCommands the commands whose exit status a script looks at
 * @param commentedScripts the scripts that hold the words of an ignore comment
 */
public record ModuleLintResult(
        Path folder,
        List<Finding> findings,
        Set<Path> files,
        List<Span> hosts,
        List<Span> unreadHosts,
        Set<Span> observedCommands,
        List<Text> commentedScripts) {

    static ModuleLintResult of(
            Path folder, List<? extends ScriptHost> hosts, List<Finding> findings, Set<Path> filesRead) {
        Set<Path> files = new HashSet<>(filesRead);
        findings.forEach(finding -> files.add(finding.span().file().path()));
        return new ModuleLintResult(
                folder,
                findings,
                files,
                hosts.stream().map(host -> host.declaration().header()).toList(),
                hosts.stream()
                        .filter(host -> !host.trace().unread().isEmpty())
                        .map(host -> host.declaration().header())
                        .toList(),
                hosts.stream()
                        .flatMap(host -> host.trace().statusUses().observed().stream())
                        .collect(Collectors.toSet()),
                hosts.stream()
                        .flatMap(host -> host.trace().scripts().stream())
                        .map(Trace.Script::text)
                        .filter(IgnoreComment::mayBeIn)
                        .toList());
    }

    /** Joins two results for one folder, such as those for two calls of an installed module. */
    ModuleLintResult plus(ModuleLintResult other) {
        return new ModuleLintResult(
                folder,
                joined(findings, other.findings),
                Set.copyOf(joined(files, other.files)),
                joined(hosts, other.hosts),
                joined(unreadHosts, other.unreadHosts),
                Set.copyOf(joined(observedCommands, other.observedCommands)),
                joined(commentedScripts, other.commentedScripts));
    }

    private static <T> List<T> joined(Collection<T> one, Collection<T> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }

    public static List<Finding> findingsOf(Collection<ModuleLintResult> results) {
        return results.stream().flatMap(result -> result.findings().stream()).toList();
    }
}
