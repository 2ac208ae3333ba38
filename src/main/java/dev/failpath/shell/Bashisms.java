package dev.failpath.shell;

import dev.failpath.shell.grammar.ShellParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Finds the constructs that only bash has in a parse tree, including those in branches that never run. */
final class Bashisms {
    private static final Bashism.UnderDash REJECTS = stops("stops with a syntax error");
    private static final String LACKS = "does not know that command";
    private static final Set<String> BUILTINS =
            Set.of("declare", "typeset", "let", "shopt", "mapfile", "readarray", "disown");
    private static final Set<String> JUDGED_BY_ARGUMENTS = Set.of("[", "test", "trap", "read", "set", "echo");
    private static final Set<String> VARIABLES =
            Set.of("PIPESTATUS", "RANDOM", "SECONDS", "BASH_SOURCE", "BASH_REMATCH", "EUID", "OSTYPE");
    private static final Pattern EDITING = Pattern.compile("(?s)\\$\\{(?:!\\w|#?\\w+(?:[\\[/^,]|:[^-=?+])).*");
    private static final Pattern BRACES = Pattern.compile("\\{(?:\\w+\\.\\.\\w+|[\\w./-]*,[\\w./,-]*)}");

    private final WordBuilder wordBuilder;
    private final Heredocs heredocs;
    private final List<Bashism> found = new ArrayList<>();
    private boolean looksAtItsShell;

    private Bashisms(WordBuilder wordBuilder, Heredocs heredocs) {
        this.wordBuilder = wordBuilder;
        this.heredocs = heredocs;
    }

    /**
     * Returns the tree's bashisms. A script that reads {@code $BASH_VERSION} or {@code $BASH} is trusted to act on the
     * answer, and has none.
     */
    static List<Bashism> in(ParseTree tree, WordBuilder wordBuilder, Heredocs heredocs) {
        Bashisms search = new Bashisms(wordBuilder, heredocs);
        search.visit(tree);
        return search.looksAtItsShell ? List.of() : search.found;
    }

    private void visit(ParseTree node) {
        if (node instanceof TerminalNode leaf) {
            token(leaf.getSymbol());
        } else if (node instanceof ShellParser.SimpleContext simple
                && !simple.word().isEmpty()) {
            command(simple);
        } else if (node instanceof ShellParser.PartContext part
                && part.SUBSTITUTION_OPEN() != null
                && part.getText().startsWith("$(<")
                && part.getText().matches("\\$\\(<[^<(|;]*")) {
            add(part, "`$(< FILE)`", goesOn("gives nothing for it"), "`$(cat FILE)`");
        } else if (node instanceof ShellParser.WordContext word) {
            braces(word);
        } else if (node instanceof ShellParser.PartContext part
                && part.PARAMETER_OPEN() != null
                && EDITING.matcher(part.getText()).matches()) {
            add(
                    part,
                    "This form of `${...}`",
                    stops("stops with \"Bad substitution\""),
                    "`sed`, `cut` or `${name#pattern}`");
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            visit(node.getChild(i));
        }
    }

    private void token(Token token) {
        switch (token.getType()) {
            case ShellParser.TEST_OPEN ->
                add(token, "`[[ ]]`", goesOn(LACKS + ", so the test is always false"), "`[ ]`");
            case ShellParser.ARITHMETIC_COMMAND ->
                add(token, "`(( ))`", goesOn("does not take it for arithmetic"), "`$(( ))` or `[ ]`");
            case ShellParser.ARRAY_OPEN -> add(token, "An array", REJECTS, "a list of words, or `set --`");
            case ShellParser.PROCESS_OPEN -> add(token, "Process substitution", REJECTS, "a pipe or a temporary file");
            case ShellParser.ANSI_QUOTED ->
                add(token, "`$'...'`", goesOn("keeps the `$` and the backslashes"), "`printf`");
            case ShellParser.VARIABLE, ShellParser.PARAMETER_OPEN -> variable(token);
            case ShellParser.BACKTICKS -> found.addAll(Shell.bashismsInBackticks(wordBuilder.backticked(token, false)));
            case ShellParser.ARITHMETIC -> found.addAll(Shell.bashismsInBody(wordBuilder.inside(token, 3, 2)));
            case ShellParser.HEREDOC ->
                found.addAll(Heredocs.expands(token) ? Shell.bashismsInBody(heredocs.bodyOf(token)) : List.of());
            case ShellParser.REDIRECT, ShellParser.PIPE, ShellParser.CASE_END, ShellParser.FUNCTION_HEAD ->
                operator(token);
            default -> {}
        }
    }

    private void operator(Token token) {
        String text = token.getText();
        switch (token.getType() == ShellParser.FUNCTION_HEAD ? text.split("\\s", -1)[0] : text) {
            case "&>", "&>>" ->
                add(
                        token,
                        "`" + text + "`",
                        goesOn("runs the command in the background, and succeeds"),
                        "`" + text.substring(1) + " FILE 2>&1`");
            case "<<<" -> add(token, "`<<<`", REJECTS, "`printf '%s\\n' TEXT | ...`");
            case "|&" -> add(token, "`|&`", REJECTS, "`2>&1 |`");
            case ";&", ";;&" -> add(token, "`" + text + "`", REJECTS, "`;;`");
            case "function" -> add(token, "The word `function`", REJECTS, "`name() { ...; }`");
            default -> {}
        }
    }

    private void variable(Token token) {
        String name = token.getText().substring(token.getType() == ShellParser.PARAMETER_OPEN ? 2 : 1);
        looksAtItsShell |= name.equals("BASH_VERSION") || name.equals("BASH");
        if (VARIABLES.contains(name)) {
            add(token, "`$" + name + "`", goesOn("leaves it empty"), "");
        }
    }

    private void command(ShellParser.SimpleContext simple) {
        List<ShellParser.WordContext> words = simple.word();
        String name = textOf(words.get(0));
        List<String> texts = JUDGED_BY_ARGUMENTS.contains(name)
                ? words.stream().map(Bashisms::textOf).toList()
                : List.of();
        switch (name) {
            case "source" -> add(words.get(0), "`source`", goesOn(LACKS), "`.`");
            case "pushd", "popd" -> add(words.get(0), "`" + name + "`", goesOn(LACKS), "`cd` in a subshell");
            case "[", "test" ->
                at(texts.indexOf("=="), words, "`==` in a test", goesOn("fails the test with an error"), "`=`");
            case "trap" ->
                at(
                        indexOf("ERR|SIG[A-Z]+", texts),
                        words,
                        "This name of a trap",
                        goesOn("refuses the trap"),
                        "`EXIT`, or the signal without `SIG`");
            case "read" ->
                at(indexOf("-r?[adnNstu]\\w*", texts), words, "This option of `read`", goesOn("refuses it"), "");
            // With a redirection, as in `set -o pipefail 2>/dev/null`, the author expects that the command may fail.
            case "set" ->
                at(
                        simple.redirect().isEmpty() ? indexOf("pipefail|errtrace|-[a-z]*E[a-z]*", texts) : -1,
                        words,
                        texts.contains("pipefail") ? "`pipefail`" : "`errtrace`",
                        stops("stops with \"Illegal option\""
                                + (texts.contains("pipefail") ? " before Debian 13 and Ubuntu 25.04" : "")),
                        "");
            case "echo" ->
                at(
                        isKept(simple) && texts.indexOf("-e") == 1 ? 1 : -1,
                        words,
                        "`echo -e`",
                        goesOn("prints the `-e`"),
                        "`printf`");
            default -> {
                if (BUILTINS.contains(name) || (name.contains("+=") && name.matches("(?s)\\w+\\+=.*"))) {
                    add(words.get(0), BUILTINS.contains(name) ? "`" + name + "`" : "`+=`", goesOn(LACKS), "");
                }
            }
        }
    }

    /** Whether the command's output goes to a file or a pipe. A stray {@code -e} on the terminal harms nothing. */
    private static boolean isKept(ShellParser.SimpleContext simple) {
        return simple.redirect().stream()
                        .anyMatch(redirect -> !redirect.getText().contains(">&"))
                || ((ShellParser.PipelineContext) simple.getParent()).command().size() > 1;
    }

    private void braces(ShellParser.WordContext word) {
        boolean hasBraces = false;
        for (ShellParser.PartContext part : word.part()) {
            hasBraces |= part.start.getType() == ShellParser.LITERAL
                    && part.start.getText().indexOf('{') >= 0
                    && BRACES.matcher(part.start.getText()).find();
        }
        if (hasBraces && !word.getText().matches("(?s)\\w+=.*")) {
            add(word, "Brace expansion", goesOn("leaves the braces as they are"), "the words in full, or `$(seq 1 N)`");
        }
    }

    private static String textOf(ShellParser.WordContext word) {
        StringBuilder text = new StringBuilder();
        word.part().forEach(part -> text.append(part.getText()));
        return text.toString();
    }

    private static int indexOf(String pattern, List<String> words) {
        return IntStream.range(1, words.size())
                .filter(i -> words.get(i).matches(pattern))
                .findFirst()
                .orElse(-1);
    }

    private void at(
            int index, List<ShellParser.WordContext> words, String name, Bashism.UnderDash underDash, String portable) {
        if (index >= 0) {
            add(words.get(index), name, underDash, portable);
        }
    }

    private void add(Token token, String name, Bashism.UnderDash underDash, String portable) {
        found.add(new Bashism(wordBuilder.span(token, token), name, underDash, portable));
    }

    private void add(ParserRuleContext node, String name, Bashism.UnderDash underDash, String portable) {
        found.add(new Bashism(wordBuilder.span(node.start, node.stop), name, underDash, portable));
    }

    private static Bashism.UnderDash stops(String text) {
        return new Bashism.UnderDash(text, true);
    }

    private static Bashism.UnderDash goesOn(String text) {
        return new Bashism.UnderDash(text, false);
    }
}
