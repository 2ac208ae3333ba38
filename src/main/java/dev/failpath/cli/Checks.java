package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.check.CheckOptions;
import dev.failpath.check.lint.Progress;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens and lints the projects that the options of {@code check} ask for. A run that edits files does so twice. */
final class Checks {
    private final Arguments arguments;
    private final ReadOptions readOptions;
    private final Console console;
    private final CheckOptions options;
    private final Set<Rule> selected;

    Checks(Arguments arguments, ReadOptions readOptions, Console console) {
        this.arguments = arguments;
        this.readOptions = readOptions;
        this.console = console;
        this.options = Options.checkOptions(arguments, console, readOptions.workingFolder());
        this.selected = Options.rules("--select", arguments);
        if (readOptions.since() == null && !arguments.has("--plan")) {
            selected.stream()
                    .filter(Rule::needsRevision)
                    .map(Rule::id)
                    .sorted()
                    .forEach(rule -> console.printError(
                            rule + " compares with an earlier revision, and finds nothing without --since"));
        }
    }

    /** Reads and lints the files as they are now. The progress line stays until {@code work} is done. */
    <T> T run(@Nullable PipedFile piped, Function<List<Check>, T> work) {
        try (ProgressLine progress = new ProgressLine(console, ProgressLine.QUIET_MILLIS)) {
            List<Project> projects = openProjects(piped);
            UsageException.unless(
                    options.baseline() == null || projects.size() == 1,
                    "a baseline is for one project, and the paths lie in " + projects.size());
            UsageException.unless(
                    !arguments.has("--plan") || projects.size() == 1,
                    "a plan belongs to one root module; name only its folder");
            return work.apply(
                    projects.stream().map(project -> check(project, progress)).toList());
        }
    }

    private List<Project> openProjects(@Nullable PipedFile piped) {
        if (piped != null) {
            return Projects.openUnsaved(piped.name(), piped.text(), readOptions);
        }
        List<Path> paths = Options.paths(arguments.operands());
        return arguments.has("--hook")
                ? Projects.openForHook(paths, readOptions)
                : Projects.open(paths.isEmpty() ? List.of(Path.of(".")) : paths, readOptions);
    }

    private Check check(Project project, Progress progress) {
        Check check = selected.isEmpty()
                ? Check.run(project, options, progress)
                : Check.run(project, options.ensuring(selected, project), progress)
                        .narrowedTo(reportedRules());
        return arguments.has("--new-only")
                ? Projects.atRevision(project, readOptions).map(check::newSince).orElse(check)
                : check;
    }

    /** A syntax error hides the selected findings of its module, which must not pass for having none. */
    private Set<Rule> reportedRules() {
        Set<Rule> rules = new HashSet<>(selected);
        rules.addAll(options.enabled());
        rules.add(Rules.named("syntax-error"));
        return rules;
    }
}
