package dev.failpath.shell;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a script's quotes and operators give the shell other words than its author meant. */
public final class Misquotes {
    private final List<Misquote> found = new ArrayList<>();
    private final Set<String> variables;
    private final Knowledge knowledge;
    private final Set<Span> piped = new HashSet<>();

    /** What the script's text does not show. */
    public interface Knowledge {
        /** Whether a word of a command reaches a program that takes it for a path. */
        boolean isPath(Span command, Span word);

        /** Returns the characters that an unknown value is known to hold, if any. */
        Optional<Symbols> symbolsOf(Hole value);
    }

    private Misquotes(Set<String> variables, Knowledge knowledge) {
        this.variables = new HashSet<>(variables);
        this.knowledge = knowledge;
    }

    /** {@code variables} are the names that have a value before the script starts, or that another script sets. */
    public static List<Misquote> in(Node script, Set<String> variables, Knowledge knowledge) {
        Misquotes search = new Misquotes(variables, knowledge);
        Nodes.visit(script, search::visit);
        return search.found;
    }

    /** Returns the names that a script gives a value. */
    public static Set<String> variablesOf(Node script) {
        Set<String> names = new HashSet<>();
        Nodes.visit(script, node -> {
            if (node instanceof Node.For loop) {
                names.add(loop.variable());
            } else if (node instanceof Node.Simple command) {
                command.assignments().forEach(assignment -> names.add(assignment.name()));
                for (Word word : command.words()) {
                    Assignment assignment = Assignment.of(word);
                    names.add(
                            assignment != null
                                    ? assignment.name()
                                    : nameOf(command).equals("read") ? String.valueOf(word.plain()) : "");
                }
            }
        });
        return names;
    }

    private void visit(Node node) {
        if (node instanceof Node.Pipeline pipeline) {
            for (Node stage : pipeline.stages().subList(0, pipeline.stages().size() - 1)) {
                if (stage instanceof Node.Simple command) {
                    piped.add(command.span());
                }
            }
        }
        for (Word word : Nodes.wordsOf(node)) {
            Span at = node instanceof Node.Simple command ? command.span() : word.span();
            new WordMisquotes(at, variables, knowledge, found).findDoubledDollars(word);
            Nodes.partsOf(word).stream()
                    .filter(Word.CommandSubstitution.class::isInstance)
                    .forEach(inner -> Nodes.commandsIn(((Word.CommandSubstitution) inner).command())
                            .forEach(command -> piped.add(command.span())));
        }
        if (node instanceof Node.Simple command) {
            visit(command, new WordMisquotes(command.span(), variables, knowledge, found));
        }
    }

    private void visit(Node.Simple command, WordMisquotes words) {
        // What `echo` only shows to a person may lose a quote without harm.
        boolean onlyShows = (nameOf(command).equals("echo") || nameOf(command).equals("printf"))
                && !piped.contains(command.span())
                && command.redirects().stream()
                        .allMatch(redirect -> redirect.operator().equals(">&"));
        for (Word word : onlyShows
                ? List.<Word>of()
                : Stream.concat(command.assignments().stream().map(Assignment::value), command.words().stream())
                        .toList()) {
            words.findJson(word);
            words.findSymbols(word, false);
            words.findEarlyExpansions(word);
        }
        command.words().stream()
                .filter(word -> knowledge.isPath(command.span(), word.span()))
                .forEach(words::findQuotedPatterns);
        findRedirections(command, words);
        findMistypedStarts(command, words);
    }

    private void findRedirections(Node.Simple command, WordMisquotes words) {
        for (Redirect redirect : command.redirects()) {
            Word target = redirect.target();
            if (redirect.operator().equals("<<")) {
                words.findSymbols(target, true);
                words.findEarlyExpansions(target);
            } else if ("1".equals(target.plain())
                    && ((redirect.descriptor() == 2 && redirect.operator().equals(">"))
                            || redirect.operator().equals("&>"))) {
                words.add(Misquote.Kind.REDIRECTION, target.span(), "2>&1");
            } else if (redirect.operator().equals(">&")) {
                command.words().stream()
                        .filter(word -> "/dev/null".equals(word.plain())
                                && word.span().start() > target.span().start())
                        .forEach(word -> words.add(Misquote.Kind.REDIRECTION, word.span(), ">/dev/null 2>&1"));
            }
        }
        if (command.words().isEmpty()
                && command.assignments().isEmpty()
                && piped.contains(command.span())
                && command.redirects().stream()
                        .allMatch(redirect -> redirect.operator().equals(">&"))) {
            words.add(Misquote.Kind.EMPTY_STAGE, command.span(), "");
        }
    }

    private static void findMistypedStarts(Node.Simple command, WordMisquotes words) {
        List<Word> all = command.words();
        Stream<Assignment> exported = nameOf(command).equals("export")
                ? all.stream().flatMap(word -> Stream.ofNullable(Assignment.of(word)))
                : Stream.empty();
        Stream.concat(command.assignments().stream(), exported)
                .filter(assignment -> !assignment.value().parts().isEmpty()
                        && assignment.value().parts().get(0) instanceof Word.Literal first
                        && !first.quoted()
                        && first.text().chars().matches("(?s)=(?!=).*")
                        && first.text().splices().isEmpty())
                .forEach(assignment ->
                        words.add(Misquote.Kind.ASSIGNMENT, assignment.value().span(), assignment.name()));
        int name = nameOf(command).equals("export") ? 1 : 0;
        if (all.size() > name + 2
                && "=".equals(all.get(name + 1).plain())
                && String.valueOf(all.get(name).plain()).matches("(?!echo$|test$|null$)\\w+")) {
            words.add(
                    Misquote.Kind.ASSIGNMENT,
                    command.span(),
                    String.valueOf(all.get(name).plain()));
        }
        // A path may hold a blank, but a program's bare name does not.
        if (all.size() == 1
                && all.get(0).parts().size() == 1
                && WordMisquotes.textOf(all.get(0).parts().get(0)).matches("(?s)[\\w.-]+ \\S.*")) {
            words.add(Misquote.Kind.QUOTED_COMMAND, command.span(), "");
        }
    }

    private static String nameOf(Node.Simple command) {
        return command.words().isEmpty()
                ? ""
                : Objects.requireNonNullElse(command.words().get(0).plain(), "");
    }
}
