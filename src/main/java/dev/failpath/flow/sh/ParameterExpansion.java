package dev.failpath.flow.sh;

import dev.failpath.command.Glob;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expands one {@code $name} or {@code ${name...}}. */
record ParameterExpansion(WordExpansion expansion, Word.Parameter parameter) {
    private static final Set<String> DIFFERENT_EACH_RUN = Set.of("$", "RANDOM", "SRANDOM", "BASHPID");
    private static final Set<String> CLOCKS = Set.of("SECONDS", "EPOCHSECONDS");
    private static final Set<String> DEFAULTING = Set.of("-", ":-", "=", ":=", "+", ":+", "?", ":?");
    private static final int LONGEST_TRIMMED = 2000;

    /** Returns the parameter's value: one text, or any number for {@code $@} and <code>${name[@]}</code>. */
    List<Text> values() {
        List<Text> stored = stored();
        boolean isList = parameter.name().equals("@") || isIndex("@");
        List<Text> values = stored == null ? List.of(inherited(parameter.name(), parameter.span())) : selected(stored);
        if (parameter.prefix().equals("#")) {
            return List.of(isList || isIndex("*") ? count(values) : length(joined(values)));
        }
        if (parameter.prefix().equals("!")) {
            return List.of(derived(joined(values)));
        }
        if (parameter.operator().isEmpty()) {
            return isList ? values : List.of(joined(values));
        }
        return DEFAULTING.contains(parameter.operator())
                ? withDefault(values, stored == null)
                : List.of(edited(joined(values)));
    }

    private @Nullable List<Text> stored() {
        String name = parameter.name();
        PathState state = expansion.current();
        List<Text> arguments = state.variables().arguments();
        if (ShellVariables.isPosition(name)) {
            int position = Integer.parseInt(name);
            // An unknown argument may stand for several.
            boolean beyondUnknown =
                    position > arguments.size() && arguments.stream().anyMatch(text -> text.onlyHole() != null);
            return beyondUnknown
                    ? null
                    : arguments.subList(Math.min(position - 1, arguments.size()), Math.min(position, arguments.size()));
        }
        List<ExitStatus> stages = state.status().stages().isEmpty()
                ? List.of(state.status())
                : state.status().stages();
        if (name.equals("?") || name.equals("PIPESTATUS")) {
            expansion.noteStatusRead();
        }
        return switch (name) {
            case "@", "*" -> arguments;
            case "#" -> List.of(count(arguments));
            case "?" -> List.of(state.status().asText(parameter.span()));
            case "PIPESTATUS" ->
                stages.stream().map(stage -> stage.asText(parameter.span())).toList();
            case "PWD" -> List.of(state.process().folder().absolute(parameter.span()));
            default -> isSetByTheShell(name) ? null : state.variables().get(name);
        };
    }

    static boolean isSetByTheShell(String name) {
        return DIFFERENT_EACH_RUN.contains(name) || CLOCKS.contains(name);
    }

    /** Returns the unknown value of a variable that the script has not set. */
    static Text inherited(String name, Span at) {
        Hole value = CLOCKS.contains(name)
                ? Hole.varying("progress " + name).withOrigin(new ShellOrigin.Progress())
                : new Hole(name, false, isSetByTheShell(name));
        return Text.of(value, at);
    }

    private List<Text> selected(List<Text> stored) {
        Word index = parameter.index();
        if (parameter.name().equals("@") || parameter.name().equals("*") || isIndex("@") || isIndex("*")) {
            return stored;
        }
        if (index == null) {
            return stored.size() > 1 ? stored.subList(0, 1) : stored;
        }
        String position = expansion.arithmetic(expansion.text(index)).chars();
        if (!Numbers.isNatural(position)
                || stored.stream().anyMatch(text -> text.onlyHole() != null && !FailureTaint.isStatus(text))) {
            return List.of(derived(joined(stored)));
        }
        return stored.stream().skip(Integer.parseInt(position)).limit(1).toList();
    }

    private boolean isIndex(String written) {
        return parameter.index() != null && written.equals(parameter.index().plain());
    }

    /**
     * Applies an operator such as {@code :-}. A variable that the script has not set is taken to be unset, so its
     * default applies.
     */
    private List<Text> withDefault(List<Text> values, boolean fromEnvironment) {
        String operator = parameter.operator();
        Text value = joined(values);
        boolean unset = values.isEmpty() || (operator.startsWith(":") && value.isEmpty());
        if (operator.endsWith("+")) {
            return List.of(
                    value.onlyHole() != null ? derived(value) : unset ? value : expansion.text(parameter.argument()));
        }
        if (operator.endsWith("?") && FailureTaint.isIn(value)) {
            expansion.noteCheckOfFailure();
        }
        if (operator.endsWith("?") || !(unset || fromEnvironment)) {
            return values;
        }
        Text fallback = expansion.text(parameter.argument());
        if (fromEnvironment && fallback.isEmpty()) {
            return values;
        }
        if (operator.endsWith("=")) {
            expansion.assign(parameter.name(), List.of(fallback));
        }
        return List.of(fallback);
    }

    private Text edited(Text value) {
        String operator = parameter.operator();
        Text pattern = expansion.pattern(parameter.argument());
        if (!value.isKnown() || !pattern.isKnown() || value.length() > LONGEST_TRIMMED) {
            return derived(value);
        }
        expansion.budget().spend((long) value.length() * value.length() / 4);
        return switch (operator) {
            case "#", "##", "%", "%%" ->
                trimmed(value, pattern.chars(), operator.startsWith("#"), operator.length() == 2);
            case ",," -> value.mapKnown(chars -> chars.toLowerCase(Locale.ROOT));
            case "^^" -> value.mapKnown(chars -> chars.toUpperCase(Locale.ROOT));
            default -> derived(value);
        };
    }

    private static Text trimmed(Text value, String pattern, boolean prefix, boolean longest) {
        int length = value.length();
        for (int i = 0; i <= length; i++) {
            int cut = longest ? length - i : i;
            if (Glob.matches(
                    pattern,
                    prefix ? value.chars().substring(0, cut) : value.chars().substring(length - cut))) {
                return prefix ? value.from(cut) : value.slice(0, length - cut);
            }
        }
        return value;
    }

    private Text count(List<Text> values) {
        return values.stream().anyMatch(text -> text.onlyHole() != null)
                ? derived(joined(values))
                : Text.of(String.valueOf(values.size()), parameter.span());
    }

    private Text length(Text value) {
        return value.isKnown() ? Text.of(String.valueOf(value.length()), parameter.span()) : derived(value);
    }

    private Text joined(List<Text> values) {
        return Text.join(values, Text.of(" ", parameter.span()));
    }

    private Text derived(Text value) {
        return FailureTaint.isIn(value)
                ? FailureTaint.output(parameter.span())
                : Text.of(
                        Hole.derived(parameter.span().text() + " of " + value.show(), value.holes()), parameter.span());
    }
}
