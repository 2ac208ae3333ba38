package dev.failpath.flow.state;

import dev.failpath.flow.machine.PersistentMaps;
import dev.failpath.shell.Node;
import dev.failpath.source.Text;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * The state of one shell process, which is all that a subshell copies and later throws away.
 *
 * @param traps the script for each condition, such as {@code EXIT}
 */
public record ShellProcess(
        ShellVariables variables,
        TreePMap<String, Node> functions,
        Set<Option> options,
        TreePMap<String, Text> traps,
        WorkingFolder folder) {
    public enum Option {
        ERREXIT,
        PIPEFAIL,
        ERRTRACE,
        XTRACE,
        INHERIT_ERREXIT,
        /** {@code exec <FILE} has replaced the standard input. Unlike the options of {@code set}, a child inherits this. */
        INPUT_REDIRECTED,
        /** The same for {@code exec >FILE} and the standard output. */
        OUTPUT_REDIRECTED
    }

    public static ShellProcess fresh(ShellVariables environment, WorkingFolder folder) {
        return new ShellProcess(environment, TreePMap.empty(), Set.of(), TreePMap.empty(), folder);
    }

    public ShellProcess withStreamsOf(ShellProcess parent) {
        return with(Option.INPUT_REDIRECTED, parent.has(Option.INPUT_REDIRECTED))
                .with(Option.OUTPUT_REDIRECTED, parent.has(Option.OUTPUT_REDIRECTED));
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    public ShellProcess with(ShellVariables changed) {
        return new ShellProcess(changed, functions, options, traps, folder);
    }

    public ShellProcess with(Option option, boolean on) {
        return new ShellProcess(variables, functions, EnumSets.with(options, option, on), traps, folder);
    }

    public ShellProcess defining(String name, Node body) {
        return new ShellProcess(variables, functions.plus(name, body), options, traps, folder);
    }

    public ShellProcess trapping(String condition, @Nullable Text script) {
        return script == null && traps.isEmpty()
                ? this
                : new ShellProcess(
                        variables, functions, options, PersistentMaps.with(traps, condition, script), folder);
    }

    public ShellProcess in(WorkingFolder other) {
        return new ShellProcess(variables, functions, options, traps, other);
    }

    public boolean hasSettingsOf(ShellProcess other) {
        return options.equals(other.options) && traps.equals(other.traps);
    }

    public boolean hasSameStateAs(ShellProcess other) {
        return hasSettingsOf(other)
                && folder.equals(other.folder)
                && functions.size() == other.functions.size()
                && variables.hasSameValuesAs(other.variables);
    }

    /** Joins two processes with the same options and the same number of traps. It keeps the traps of this one. */
    ShellProcess join(ShellProcess other, boolean ofFailure) {
        return new ShellProcess(
                variables.join(other.variables, ofFailure),
                functions.size() >= other.functions.size() ? functions : other.functions.plusAll(functions),
                options,
                traps,
                folder.equals(other.folder) ? folder : WorkingFolder.UNKNOWN);
    }
}
