package dev.failpath.project;

import dev.failpath.hcl.Hcl;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a {@code --var} that would have no effect, as Terraform does. */
final class RootVariables {
    private RootVariables() {}

    /** Requires that the module declares each name. */
    static void requireIn(Set<String> names, ModuleConfig root) {
        for (String name : new TreeSet<>(names)) {
            if (!mayDeclare(root, name)) {
                throw refusal(name, "the root module does not declare it", Stream.of(root));
            }
        }
    }

    /**
     * Requires that some root module declares each name. It need not be a covered one, since a hook passes the same options
     * for whichever files have changed.
     */
    static void requireInAny(Set<String> names, List<Project> projects) {
        for (String name : new TreeSet<>(names)) {
            if (projects.stream().noneMatch(project -> hasRootWith(name, project))) {
                throw refusal(
                        name,
                        "no root module declares it",
                        projects.stream()
                                .flatMap(project -> modulesOf(project).stream()
                                        .filter(project::mayBeRoot)
                                        .map(project::peek)));
            }
        }
    }

    /** The rest of the project is searched only if no covered module will do. */
    private static boolean hasRootWith(String name, Project project) {
        Predicate<Path> declares = folder ->
                mentions(folder, name, project) && mayDeclare(project.peek(folder), name) && project.mayBeRoot(folder);
        return project.request().covered().selected().stream().anyMatch(declares)
                || project.request().discovery().allModules().stream().anyMatch(declares);
    }

    private static Set<Path> modulesOf(Project project) {
        Set<Path> folders = new TreeSet<>(project.request().covered().selected());
        folders.addAll(project.request().discovery().allModules());
        return folders;
    }

    /** A text search for the declaration spares parsing. A covered file that cannot be read may hold it too, and is reported. */
    private static boolean mentions(Path folder, String name, Project project) {
        Pattern declaration = Pattern.compile(
                "variable\\s++" + Pattern.quote(name) + "(?![\\w-])|\"" + Pattern.quote(name) + "\"\\s*+[{:/]");
        boolean isCovered = project.request().covered().selected().contains(folder);
        return project.prescan(folder).files().stream()
                .anyMatch(path -> project.tree()
                        .find(path)
                        .filter(file -> !Hcl.isWideEncoded(file))
                        .map(file -> file.text().contains(name)
                                && declaration.matcher(file.text()).find())
                        .orElse(isCovered));
    }

    /** A file that does not parse may hold the declaration, and its own error says more. */
    private static boolean mayDeclare(ModuleConfig module, String name) {
        return module.variable(name) != null || !module.problems().isEmpty();
    }

    private static UsageException refusal(String name, String reason, Stream<ModuleConfig> roots) {
        Set<String> declared = roots.flatMap(root -> root.declarations().keySet().stream())
                .filter(address -> AddressKind.of(address) == AddressKind.VARIABLE)
                .map(address -> address.substring("var.".length()))
                .collect(Collectors.toCollection(TreeSet::new));
        return new UsageException("--var " + name + ": " + reason
                + (declared.isEmpty()
                        ? ", or any other variable"
                        : "; the nearest is `" + Spelling.mostAlike(name, declared) + "`"));
    }
}
