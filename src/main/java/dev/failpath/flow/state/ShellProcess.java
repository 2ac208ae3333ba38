package dev.failpath.flow.state;

import dev.failpath.flow.machine.PersistentMaps;
import dev.failpath.shell.Node;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * The state of one shell process: all that a subshell copies and throws away.
 *
 * @param traps the script for each condition, such as {@code EXIT}
 */
public record ShellProcess(
        ShellVariables variables,
        TreePMap<String, Node> functions,
        Set<Option> options,
        TreePMap<String, Text> traps,
        String folder) {
    public enum Option {
        ERREXIT,
        PIPEFAIL,
        ERRTRACE,
        INHERIT_ERREXIT
    }

    public static ShellProcess fresh(ShellVariables environment, String folder) {
        return new ShellProcess(environment, TreePMap.empty(), Set.of(), TreePMap.empty(), folder);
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

    /** The value of {@code $PWD}. It starts with a hole or a slash, so it means the same after any {@code cd}. */
    public Text absoluteFolder(Span at) {
        String path = PosixPaths.isAbsolute(folder) ? folder : "${" + PosixPaths.START + "}/" + folder;
        int end = path.indexOf('}');
        return path.startsWith("/") || end < 0
                ? Text.of(path, at)
                : Text.of(Hole.named(path.substring(2, end)), at).plus(Text.of(path.substring(end + 1), at));
    }

    public ShellProcess in(String other) {
        return new ShellProcess(variables, functions, options, traps, other);
    }

    public boolean hasSettingsOf(ShellProcess other) {
        return options.equals(other.options) && traps.equals(other.traps);
    }

    public boolean readsAs(ShellProcess other) {
        return hasSettingsOf(other)
                && folder.equals(other.folder)
                && functions.size() == other.functions.size()
                && variables.readsAs(other.variables, "");
    }

    /** Only for processes with the same options and traps. */
    ShellProcess join(ShellProcess other, boolean ofFault) {
        return new ShellProcess(
                variables.join(other.variables, ofFault),
                functions.size() >= other.functions.size() ? functions : other.functions.plusAll(functions),
                options,
                traps,
                folder.equals(other.folder) ? folder : "${PWD}");
    }
}
