package dev.failpath.flow.effect;

import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.PathState;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Expands the patterns that match shell scripts of the project. Other files come and go between runs, so the matches of
 * any other pattern stay unknown.
 */
public record PathnameExpansion(ScriptPass pass, ExecutionContext context, PathState state) {
    /**
     * Returns every match of a word such as {@code steps/*.sh}, in order, or none unless some match is a shell script.
     */
    public List<Text> scriptsMatching(Text pattern) {
        if (!Glob.isPattern(pattern.chars())) {
            return List.of();
        }
        List<Text> parts = pattern.split("/");
        List<Text> matches = List.of(pattern.slice(0, 0));
        for (int i = 0; i < parts.size(); i++) {
            List<Text> longer = new ArrayList<>();
            for (Text start : matches) {
                Text folder = i == 0 ? start : start.plus(Text.of("/", pattern.span()));
                namesMatching(parts.get(i), folder).forEach(name -> longer.add(folder.plus(name)));
            }
            matches = longer;
        }
        return matches.stream().anyMatch(this::isScript) ? matches : List.of();
    }

    /**
     * Returns what {@code ls} prints for a pattern that matches scripts, or for a folder that holds some. Otherwise
     * returns nothing.
     */
    List<Text> listing(Text operand) {
        Text folder = operand.plus(Text.of("/", operand.span()));
        return Glob.isPattern(operand.chars())
                ? scriptsMatching(operand)
                : scriptsMatching(folder.plus(Text.of("*", operand.span()))).stream()
                        .map(path -> path.from(folder.length()))
                        .toList();
    }

    private List<Text> namesMatching(Text part, Text folder) {
        if (!Glob.isPattern(part.chars())) {
            return List.of(part);
        }
        MachineObject path = MachineObject.path(
                context.machine(),
                state.process()
                        .folder()
                        .resolve(folder.isEmpty() ? Text.of(".", part.span()) : folder, pass.runNumber()));
        List<String> names = state.machine().files().sourcesOf(path).stream()
                .filter(source -> source.machine().isEmpty())
                .flatMap(source -> pass.files().list(source.name()).stream())
                .distinct()
                .sorted()
                .toList();
        pass.budget().spend(100L * names.size());
        return names.stream()
                .filter(name ->
                        (!name.startsWith(".") || part.chars().startsWith(".")) && Glob.matches(part.chars(), name))
                .map(name -> Text.of(name, part.span()))
                .toList();
    }

    private boolean isScript(Text path) {
        Text contents = new FileLookup(pass).open(path, new Call(List.of(path), Map.of(), path.span(), context), state);
        if (contents == null) {
            return false;
        }
        List<Text> shebang = Dialect.shebangOf(contents);
        return shebang.isEmpty()
                ? Conventions.isNamedAsShellScript(path.chars())
                : Dialect.ofProgram(shebang.get(0).chars()) != null;
    }
}
