package dev.failpath.rule.script;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.flow.trace.Trace;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Misquotes;
import dev.failpath.shell.Symbols;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the interpreter and the evaluator know of a host's commands and values, for the search for misquotes. */
record QuotingKnowledge(Map<Span, List<Span>> pathsByCommand) implements Misquotes.Knowledge {
    static QuotingKnowledge of(Trace trace) {
        Map<Span, List<Span>> paths = new HashMap<>();
        trace.commands().stream()
                .filter(command -> command.behaviour().has(Trait.TAKES_PATHS))
                .forEach(command -> paths.putIfAbsent(
                        command.span(),
                        command.words().stream()
                                .skip(1)
                                .filter(word -> !word.chars().startsWith("-"))
                                .flatMap(word -> word.pieces().stream())
                                .map(Text::origin)
                                .toList()));
        return new QuotingKnowledge(paths);
    }

    @Override
    public boolean isPath(Span command, Span word) {
        return pathsByCommand.getOrDefault(command, List.of()).stream().anyMatch(word::contains);
    }

    @Override
    public Optional<Symbols> symbolsOf(Hole value) {
        if (isJson(value)) {
            return Optional.of(Symbols.in("\""));
        }
        return knownSymbolsOf(value).or(() -> isGuess(value) ? Optional.of(Symbols.in("$")) : Optional.empty());
    }

    static boolean isJson(Hole value) {
        return value.origin() instanceof ValueOrigin.Call call
                && call.function().equals("jsonencode");
    }

    /** Whether only its name says that the value is a password, which its owner may or may not have given a symbol. */
    static boolean isGuess(Hole value) {
        return !isComputed(value)
                && value.marks().stream().noneMatch(Symbols.class::isInstance)
                && Secrets.isPassword(value.name());
    }

    private static Optional<Symbols> knownSymbolsOf(Hole value) {
        return value.marks().stream()
                .filter(Symbols.class::isInstance)
                .map(Symbols.class::cast)
                .filter(unused -> !isComputed(value))
                .findFirst();
    }

    /** What a function such as {@code base64encode} makes of a password has other characters. */
    private static boolean isComputed(Hole value) {
        return !(value.origin() instanceof Hole.Input
                || value.origin() instanceof ValueOrigin.Attribute
                || value.origin() instanceof ValueOrigin.Index);
    }
}
