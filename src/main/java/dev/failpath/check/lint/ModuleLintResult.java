package dev.failpath.check.lint;

import dev.failpath.flow.trace.Trace;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptHost;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.source.FileProblem;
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
 * What linting one folder gave.
 *
 * @param files the folder's own files, and the scripts and templates that it reads
 * @param unreadHosts the hosts whose scripts could not be read in full
 * @param observedCommands the commands whose exit status a script looks at
 * @param commentedScripts the scripts that hold the words of an ignore comment
 * @param parsed the files that were parsed, in formats other than Terraform's
 * @param problems those of them that could not be read or parsed
 */
public record ModuleLintResult(
        Path folder,
        List<Finding> findings,
        Set<Path> files,
        List<HostDeclaration> hosts,
        List<HostDeclaration> unreadHosts,
        Set<Span> observedCommands,
        List<Text> commentedScripts,
        Set<Path> parsed,
        List<FileProblem> problems) {
    static ModuleLintResult of(Path folder, FoundHosts found, List<Finding> findings) {
        List<ScriptHost> hosts = found.hosts();
        Set<Path> files = new HashSet<>(joined(found.parsed(), found.read()));
        findings.forEach(finding -> files.add(finding.span().file().path()));
        return new ModuleLintResult(
                folder,
                findings,
                files,
                hosts.stream().map(ScriptHost::declaration).toList(),
                hosts.stream()
                        .filter(host -> !host.trace().unread().isEmpty())
                        .map(ScriptHost::declaration)
                        .toList(),
                hosts.stream()
                        .flatMap(host -> host.trace().statusUses().observed().stream())
                        .collect(Collectors.toSet()),
                hosts.stream()
                        .flatMap(host -> host.trace().scripts().stream())
                        .map(Trace.Script::text)
                        .filter(IgnoreComment::mayBeIn)
                        .toList(),
                found.parsed(),
                found.problems());
    }

    /** Whether this is the result for the script steps of a pipeline or template. {@code folder} is then its file. */
    boolean isOfSteps() {
        return !hosts.isEmpty() && hosts.get(0).hostKind() == HostKind.HARNESS;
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
                joined(commentedScripts, other.commentedScripts),
                Set.copyOf(joined(parsed, other.parsed)),
                joined(problems, other.problems));
    }

    private static <T> List<T> joined(Collection<T> one, Collection<T> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }

    public static List<Finding> findingsOf(Collection<ModuleLintResult> results) {
        return results.stream().flatMap(result -> result.findings().stream()).toList();
    }
}
