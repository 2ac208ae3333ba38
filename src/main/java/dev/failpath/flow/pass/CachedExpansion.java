package dev.failpath.flow.pass;

import dev.failpath.flow.state.ShellVariables;
import dev.failpath.shell.Word;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Caches the last expansion of one word. Most paths through a command hold the same values, and can reuse it. */
public final class CachedExpansion {
    private final List<String> names = new ArrayList<>(2);
    private boolean onlyReadsVariables;
    private final List<@Nullable List<Text>> values = new ArrayList<>(2);
    private @Nullable Form form;
    private List<Text> result = List.of();

    public enum Form {
        ONE_STRING,
        FIELDS,
        FIELDS_WITH_BRACES
    }

    private CachedExpansion() {}

    static CachedExpansion of(Word word) {
        CachedExpansion memo = new CachedExpansion();
        memo.onlyReadsVariables = memo.collect(word.parts());
        return memo;
    }

    public @Nullable List<Text> recall(Form wanted, ShellVariables variables) {
        if (form != wanted) {
            return null;
        }
        for (int i = 0; i < names.size(); i++) {
            if (!Objects.equals(values.get(i), variables.get(names.get(i)))) {
                return null;
            }
        }
        return result;
    }

    public void remember(Form made, ShellVariables variables, List<Text> expanded) {
        if (onlyReadsVariables) {
            values.clear();
            names.forEach(name -> values.add(variables.get(name)));
            form = made;
            result = expanded;
        }
    }

    private boolean collect(List<Word.Part> parts) {
        for (Word.Part part : parts) {
            boolean isPlain = part instanceof Word.Literal
                    || part instanceof Word.Hole
                    || (part instanceof Word.DoubleQuoted quoted && collect(quoted.parts()))
                    || (part instanceof Word.Parameter parameter && collect(parameter));
            if (!isPlain) {
                return false;
            }
        }
        return true;
    }

    /**
     * Notes the parameter's variable, and returns whether expanding it only reads variables. An index is arithmetic,
     * which may assign, and the operators with {@code =} and {@code ?} change the path.
     */
    private boolean collect(Word.Parameter parameter) {
        names.add(ShellVariables.variableOf(parameter.name()));
        return !ShellVariables.isComputed(parameter.name())
                && (parameter.index() == null || "@".equals(parameter.index().plain()))
                && !parameter.operator().endsWith("=")
                && !parameter.operator().endsWith("?")
                && collect(parameter.argument().parts());
    }
}
