package dev.failpath.packer;

import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Shell;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command line that starts a step's script. Most values of {@code execute_command} only say how to start it, as <code>sudo sh -c
 * '{{.Vars}} {{.Path}}'</code> does. Such a line is reduced to the words that start the script, here {@code sudo env A=1 PATH}, so
 * that the script is the step's own. Any other line, such as <code>{{.Path}} | tee log</code>, is a script that calls it.
 *
 * @param path where the script is
 * @param variables the step's environment variables
 */
record ExecuteCommand(String path, Map<String, Text> variables, Span at) {
    static final String VARIABLES_FILE = "/tmp/varfile.sh";

    /** Stands for all the assignments of <code>{{.Vars}}</code>, so that no value is read as shell syntax. */
    private static final String VARIABLES = "PACKER_VARS=1";

    /**
     * A process to start.
     *
     * @param hasVariables the step's environment variables are passed on
     * @param readsPipe its input is a pipe, as in {@code echo PASSWORD | sudo -S PATH}
     */
    record Start(List<Text> words, boolean hasVariables, boolean readsPipe) {}

    /** For {@code shell}, whose line goes to the login shell. That is taken to be bash. */
    Start ofLine(@Nullable Text line) {
        return line == null ? direct() : of(List.of(Text.of("bash", at), Text.of("-c", at), render(line, "Path")));
    }

    /** For {@code shell-local}, which takes a list of words. */
    Start ofWords(List<Text> words) {
        return words.isEmpty()
                ? direct()
                : of(words.stream()
                        .map(word -> render(word, "Script", "Command"))
                        .toList());
    }

    private Start direct() {
        return new Start(List.of(Text.of(path, at)), true, false);
    }

    private Text render(Text template, String... pathFields) {
        Map<String, String> fields = new HashMap<>(Map.of("Vars", VARIABLES + " ", "EnvVarFile", VARIABLES_FILE));
        Stream.of(pathFields).forEach(field -> fields.put(field, path));
        return GoTemplates.render(template, fields);
    }

    private Start of(List<Text> words) {
        boolean hasVariables = words.stream()
                .anyMatch(
                        word -> word.chars().contains(VARIABLES) || word.chars().contains(VARIABLES_FILE));
        Start whole = new Start(words, hasVariables, false);
        return reduced(whole).orElse(whole);
    }

    /** Replaces each {@code sh -c LINE} with the command that ends LINE. Empty if that would lose what a line does with the script. */
    private Optional<Start> reduced(Start start) {
        List<Text> words = start.words();
        int last = words.size() - 1;
        int shell = last - 1;
        while (shell >= 0 && words.get(shell).chars().startsWith("-")) {
            shell--;
        }
        if (shell < 0
                || Dialect.ofProgram(words.get(shell).chars()) == null
                || !words.get(last - 1).chars().matches("-[a-z]*c[a-z]*")) {
            return Optional.of(new Start(withVariables(words), start.hasVariables(), start.readsPipe()));
        }
        List<Text> before = words.subList(0, shell);
        return lastCommandOf(words.get(last))
                .flatMap(inner -> reduced(new Start(
                        Stream.concat(before.stream(), inner.words().stream()).toList(),
                        start.hasVariables(),
                        start.readsPipe() || inner.readsPipe())));
    }

    private Optional<Start> lastCommandOf(Text line) {
        Node all;
        try {
            all = Shell.parse(line).commands();
        } catch (SyntaxException broken) {
            return Optional.empty();
        }
        Node node = all;
        boolean readsPipe = false;
        while (!(node instanceof Node.Simple)) {
            readsPipe |= node instanceof Node.Pipeline;
            List<Node> parts = node instanceof Node.Sequence list
                    ? list.commands()
                    : node instanceof Node.Pipeline pipe
                            ? pipe.stages()
                            : node instanceof Node.And and ? List.of(and.right()) : List.of();
            if (parts.isEmpty()) {
                return Optional.empty();
            }
            node = parts.get(parts.size() - 1);
        }
        Node.Simple command = (Node.Simple) node;
        List<Node.Simple> users =
                Nodes.commandsIn(all).stream().filter(this::usesScript).toList();
        if (!users.equals(List.of(command)) || !command.redirects().isEmpty()) {
            return Optional.empty();
        }
        List<Text> words = new ArrayList<>();
        // An earlier command may set the variables, as in `. {{.EnvVarFile}} && {{.Path}}`.
        if (line.chars().contains(VARIABLES_FILE) || line.chars().contains("export " + VARIABLES)) {
            words.add(Text.of(VARIABLES, at));
        }
        command.assignments()
                .forEach(assignment ->
                        words.add(Text.of(assignment.name() + "=", at).plus(textOf(assignment.value()))));
        command.words().stream()
                .dropWhile(word -> "exec".equals(word.plain()))
                .forEach(word -> words.add(textOf(word)));
        return Optional.of(new Start(words, false, readsPipe));
    }

    /** Packer makes the script executable by itself, so a {@code chmod} in the line changes nothing. */
    private boolean usesScript(Node.Simple command) {
        return command.words().stream().noneMatch(word -> "chmod".equals(word.plain()))
                && Nodes.wordsOf(command).stream()
                        .anyMatch(word -> textOf(word).chars().contains(path));
    }

    private Text textOf(Word word) {
        return Text.concat(
                Nodes.partsOf(word).stream()
                        .map(part -> part instanceof Word.Literal literal
                                ? literal.text()
                                : part instanceof Word.Hole hole
                                        ? hole.text()
                                        : Text.of(
                                                Hole.named("value at "
                                                        + word.span().line() + ":"
                                                        + word.span().column()),
                                                word.span()))
                        .toList(),
                word.span());
    }

    /** The process starts with the variables, so they are spelled out only after a wrapper such as {@code sudo}, which may drop them. */
    private List<Text> withVariables(List<Text> words) {
        List<Text> all = new ArrayList<>();
        for (Text word : words) {
            if (!word.chars().strip().equals(VARIABLES)) {
                if (all.isEmpty() && word.chars().matches("(?s)\\w+=.*")) {
                    all.add(Text.of("env", at));
                }
                all.add(word);
            } else if (!all.isEmpty()) {
                variables.forEach(
                        (name, value) -> all.add(Text.of(name + "=", at).plus(value)));
            }
        }
        return all.isEmpty() ? words : all;
    }
}
