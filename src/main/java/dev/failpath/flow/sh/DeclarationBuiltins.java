package dev.failpath.flow.sh;

import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.shell.Assignment;
import dev.failpath.shell.Word;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs {@code export}, {@code local} and similar builtins. They succeed even if a substitution in their arguments
 * fails.
 */
final class DeclarationBuiltins {
    static final Set<String> NAMES = Set.of("export", "local", "declare", "typeset", "readonly");

    private DeclarationBuiltins() {}

    static PathState declare(String builtin, List<Word> arguments, WordExpansion expansion, ExecutionContext context) {
        List<String> flags = arguments.stream()
                .map(word -> String.valueOf(word.plain()))
                .filter(word -> word.startsWith("-"))
                .toList();
        boolean exports = builtin.equals("export") || flags.contains("-x");
        boolean isLocal = !builtin.equals("export")
                && !builtin.equals("readonly")
                && context.inFunction()
                && !flags.contains("-g");
        Set<String> names = new LinkedHashSet<>();
        for (Word argument : arguments) {
            Assignment assignment = Assignment.of(argument);
            String name = assignment != null ? assignment.name() : argument.plain();
            if (name == null || name.startsWith("-")) {
                continue;
            }
            if (assignment != null) {
                SimpleCommands.assign(assignment, expansion);
            } else if (isLocal) {
                expansion.assign(name, List.of());
            }
            names.add(name);
        }
        PathState state = expansion.state();
        for (String name : names) {
            ShellVariables variables = isLocal ? state.variables().declaringLocal(name) : state.variables();
            state = exports
                    ? state.with(variables.exporting(name))
                            .using(variables.values().getOrDefault(name, List.of()))
                    : state.with(variables);
        }
        return state.with(ExitStatus.OK);
    }
}
