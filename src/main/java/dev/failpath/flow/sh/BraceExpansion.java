package dev.failpath.flow.sh;

import dev.failpath.flow.state.Budget;
import dev.failpath.shell.Word;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** bash's brace expansion of {@code {a,b}} and {@code {1..5}}, where both braces are in one literal. */
final class BraceExpansion {
    private static final Pattern BRACES =
            Pattern.compile("\\{(?:(\\d{1,9})\\.\\.(\\d{1,9})(?:\\.\\.(\\d{1,9}))?|([^{},]*,[^{}]*))}");

    private static final int COST_OF_A_CHOICE = 100;

    private BraceExpansion() {}

    static List<Word> expand(Word word, Budget budget) {
        List<Word> words = new ArrayList<>();
        expand(word, words, budget);
        return words;
    }

    private static void expand(Word word, List<Word> out, Budget budget) {
        for (int i = 0; i < word.parts().size(); i++) {
            if (word.parts().get(i) instanceof Word.Literal literal
                    && !literal.quoted()
                    && literal.text().chars().contains("{")) {
                Text text = literal.text();
                Matcher braces = BRACES.matcher(text.chars());
                if (braces.find()) {
                    budget.spend(text.weight() * 10L);
                    for (Text choice : choices(braces, text, budget)) {
                        budget.spend(
                                COST_OF_A_CHOICE + text.weight() + word.parts().size());
                        List<Word.Part> parts = new ArrayList<>(word.parts());
                        parts.set(
                                i,
                                new Word.Literal(
                                        text.slice(0, braces.start())
                                                .plus(choice)
                                                .plus(text.from(braces.end())),
                                        false));
                        expand(new Word(parts, word.span()), out, budget);
                    }
                    return;
                }
            }
        }
        out.add(word);
    }

    private static List<Text> choices(Matcher braces, Text text, Budget budget) {
        if (braces.group(4) != null) {
            return text.slice(braces.start(4), braces.end(4)).split(",");
        }
        int first = Integer.parseInt(braces.group(1));
        int last = Integer.parseInt(braces.group(2));
        int increment = braces.group(3) == null ? 1 : Math.max(1, Integer.parseInt(braces.group(3)));
        budget.spend((long) Math.abs(last - first) / increment * COST_OF_A_CHOICE * 10);
        Span at = text.span();
        List<Text> numbers = new ArrayList<>();
        for (int offset = 0; offset <= Math.abs(last - first); offset += increment) {
            numbers.add(Text.of(String.valueOf(last < first ? first - offset : first + offset), at));
        }
        return numbers;
    }
}
