package dev.failpath.command;

import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fills placeholders such as {@code {1}} and {@code {-o|--output}} from a command line.
 *
 * @param operands the operands after the subcommand
 */
record Placeholders(CommandLine line, List<Text> operands, Span at) {
    /** Returns one text for each value of the placeholders, or none if some placeholder has no value. */
    List<Text> fill(String template) {
        int open = template.indexOf('{');
        if (open < 0) {
            return List.of(Text.of(template, at));
        }
        int close = template.indexOf('}', open);
        List<Text> filled = new ArrayList<>();
        for (Text value : firstWithValue(template.substring(open + 1, close))) {
            for (Text rest : fill(template.substring(close + 1))) {
                filled.add(Text.concat(List.of(Text.of(template.substring(0, open), at), value, rest), at));
            }
        }
        return filled;
    }

    /** Returns the values of one placeholder, such as {@code {-u}}, as they stand in the command line. */
    List<Text> valuesOf(String placeholder) {
        return firstWithValue(placeholder.substring(1, placeholder.length() - 1));
    }

    private List<Text> firstWithValue(String alternatives) {
        for (String alternative : alternatives.split("\\|", -1)) {
            List<String> parts = List.of(alternative.split(":", -1));
            List<Text> values = values(parts.get(0));
            for (String filter : parts.subList(1, parts.size())) {
                values = values.stream()
                        .flatMap(value -> filtered(filter, value))
                        .toList();
            }
            if (!values.isEmpty()) {
                return values;
            }
        }
        return List.of();
    }

    private List<Text> values(String name) {
        int count = operands.size();
        if (name.startsWith("-")) {
            return line.valuesOf(name);
        }
        return switch (name) {
            case "" -> List.of(Text.of("", at));
            case "each" -> operands;
            case "rest" -> operands.subList(Math.min(1, count), count);
            case "last" -> operands.subList(Math.max(0, count - 1), count);
            case "sources" -> operands.subList(0, Math.max(0, count - 1));
            case "target" -> targets();
            case "all" -> List.of(Text.join(line.arguments(), Text.of(" ", at)));
            default -> {
                int position = Integer.parseInt(name);
                yield position <= count ? List.of(operands.get(position - 1)) : List.of();
            }
        };
    }

    /**
     * Returns where {@code cp} or {@code mv} puts each source: at the last operand, or inside it if that is plainly a
     * folder.
     */
    private List<Text> targets() {
        if (operands.size() < 2) {
            return List.of();
        }
        Text last = operands.get(operands.size() - 1);
        boolean isFolder = operands.size() > 2
                || last.chars().endsWith("/")
                || last.chars().endsWith(".");
        // In `scp a b host:`, the folder is the remote home.
        Text folder = last.chars().endsWith(":") ? last : last.plus(Text.of("/", at));
        return isFolder
                ? values("sources").stream()
                        .map(source -> folder.plus(filter("name", source)))
                        .toList()
                : List.of(last);
    }

    private Stream<Text> filtered(String name, Text value) {
        return switch (name) {
            case "words" -> PackageNames.wordsOf(value).stream();
            case "word" -> PackageNames.wordsOf(value).stream().limit(1);
            default -> Stream.of(filter(name, value));
        };
    }

    private Text filter(String name, Text value) {
        String chars = value.chars();
        String base = PosixPaths.baseName(chars);
        int baseStart = Math.max(0, chars.lastIndexOf(base));
        return switch (name) {
            case "name" -> chars.isEmpty() ? value : value.slice(baseStart, baseStart + base.length());
            case "stem" -> chars.lastIndexOf('.') > baseStart ? value.slice(0, chars.lastIndexOf('.')) : value;
            case "folder" -> baseStart == 0 ? Text.of(".", at) : value.slice(0, Math.max(1, baseStart - 1));
            default -> throw new IllegalArgumentException("unknown filter in a command table: " + name);
        };
    }
}
