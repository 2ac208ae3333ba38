package dev.failpath.rule.script;

import java.util.stream.Collectors;
import dev.failpath.source.Hole;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.shell.Misquotes;
import java.util.Optional;
import dev.failpath.secret.Secrets;
import java.util.Set;
import dev.failpath.source.Span;
import dev.failpath.shell.Symbols;
import dev.failpath.flow.trace.Trace;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.value.ValueOrigin;
/** What the interpreter and the evaluator know of a host's commands and values, for the search for misquotes. */
record QuotingKnowledge(Set<Span> takingPaths) implements Misquotes.Knowledge {
    static QuotingKnowledge of(Trace trace) {
        return new QuotingKnowledge(trace.commands().stream().filter(command -> command.behaviour().has(Trait.TAKES_PATHS) && !command.usage().remote()).map(Invocation::span).collect(Collectors.toSet()));
    }

    @Override
    public boolean takesPaths(Span command) {
        return takingPaths.contains(command);
    }

    @Override
    public Optional<Symbols> symbolsOf(Hole value) {
        if (isJson(value)) {
            return Optional.of(Symbols.in("\""));
        }
        return knownSymbolsOf(value).or(() -> isGuess(value) ? Optional.of(Symbols.in("$")) : Optional.empty());
    }

    static boolean isJson(Hole value) {
        return value.origin() instanceof ValueOrigin.Call call && call.function().equals("jsonencode");
    }

    /** Whether only its name says that the value is a password, which its owner may or may not have given a symbol. */
    static boolean isGuess(Hole value) {
        return !isComputed(value) && value.marks().stream().noneMatch(Symbols.class::isInstance) && Secrets.isPassword(value.name());
    }

    private static Optional<Symbols> knownSymbolsOf(Hole value) {
        return value.marks().stream().filter(Symbols.class::isInstance).map(Symbols.class::cast).filter(unused -> !isComputed(value)).findFirst();
    }

    /** What a function such as {@code base64encode} makes of a password has other characters. */
    private static boolean isComputed(Hole value) {
        return !(value.origin() instanceof Hole.Input || value.origin() instanceof ValueOrigin.Attribute || value.origin() instanceof ValueOrigin.Index);
    }
}
