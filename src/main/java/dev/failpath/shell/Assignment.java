package dev.failpath.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An assignment: {@code name=value}, {@code name+=value}, or with {@code ofElement}, {@code name[index]=value}. */
public record Assignment(String name, boolean ofElement, boolean appends, Word value) {
    private static final Pattern WHOLE = Pattern.compile("([A-Za-z_]\\w*)(\\+?)=");
    private static final Pattern NAME_PART = Pattern.compile("\\w*");
    private static final Pattern NAME_END = Pattern.compile("(\\w*)(\\+?)=");
    private static final Pattern ELEMENT_START = Pattern.compile("([A-Za-z_]\\w*)\\[");

    /** Reads a word as an assignment. Returns null if the word has another form. */
    public static @Nullable Assignment of(Word word) {
        Assignment unknown = ofUnknownName(word);
        if (unknown != null) {
            return unknown;
        }
        if (word.parts().isEmpty() || !(word.parts().get(0) instanceof Word.Literal first) || first.quoted()) {
            return null;
        }
        String chars = first.text().chars();
        if (chars.indexOf('=') < 0 && chars.indexOf('[') < 0) {
            return null;
        }
        Matcher whole = WHOLE.matcher(chars);
        if (whole.lookingAt()) {
            return new Assignment(whole.group(1), false, !whole.group(2).isEmpty(), rest(word, 0, whole.end()));
        }
        Matcher element = ELEMENT_START.matcher(chars);
        for (int i = 0; element.lookingAt() && i < word.parts().size(); i++) {
            if (word.parts().get(i) instanceof Word.Literal literal && !literal.quoted()) {
                int end = literal.text().chars().replace("]+=", "+]=").indexOf("]=");
                if (end >= 0) {
                    return new Assignment(element.group(1), true, false, rest(word, i, end + 2));
                }
            }
        }
        return null;
    }

    /** Reads an assignment whose name has a hole, as {@code eval "LIST_$key=x"} makes one. */
    private static @Nullable Assignment ofUnknownName(Word word) {
        if (word.parts().size() < 2) {
            return null;
        }
        StringBuilder name = new StringBuilder();
        boolean hasHole = false;
        for (int i = 0; i < word.parts().size(); i++) {
            Word.Part part = word.parts().get(i);
            if (part instanceof Word.Hole hole) {
                hasHole = true;
                name.append(hole.text().chars());
            } else if (part instanceof Word.Literal literal && !literal.quoted()) {
                Matcher end = NAME_END.matcher(literal.text().chars());
                if (hasHole && end.lookingAt()) {
                    return new Assignment(
                            name + end.group(1), false, !end.group(2).isEmpty(), rest(word, i, end.end()));
                }
                if (!NAME_PART.matcher(literal.text().chars()).matches()) {
                    return null;
                }
                name.append(literal.text().chars());
            } else {
                return null;
            }
        }
        return null;
    }

    private static Word rest(Word word, int part, int offset) {
        List<Word.Part> parts =
                new ArrayList<>(word.parts().subList(part, word.parts().size()));
        Word.Literal first = (Word.Literal) parts.remove(0);
        if (offset < first.text().length()) {
            parts.add(0, new Word.Literal(first.text().from(offset), false));
        }
        return new Word(parts, word.span());
    }
}
