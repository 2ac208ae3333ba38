package dev.failpath.host;

import dev.failpath.source.FileProblem;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The hosts of one folder or file, in a format other than Terraform's.
 *
 * @param parsed the files that declare them
 * @param read the scripts and templates that they use
 * @param problems the files that could not be read or parsed
 */
public record FoundHosts(List<ScriptHost> hosts, Set<Path> parsed, Set<Path> read, List<FileProblem> problems) {}
