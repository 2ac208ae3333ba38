package dev.failpath.terraform.script;

import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Word;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells what {@code echo}, {@code printf} and {@code cat} with a heredoc print, with a hole for each expansion. */
final class PrintedText {
    private static final String HOLE = String.valueOf(Text.HOLE);
    private static final Pattern CONVERSION = Pattern.compile("%[-+ #0-9.*]*+([a-zA-Z%])");

    private PrintedText() {}

    /** Returns empty for any other command. */
    static Optional<String> of(Node.Simple command) {
        List<String> words = command.words().stream().map(PrintedText::textOf).toList();
        if (!words.equals(List.of("cat"))) {
            return ofWords(words);
        }
        return command.redirects().stream()
                .filter(redirect -> redirect.descriptor() == 0)
                .reduce((first, last) -> last)
                .filter(redirect -> redirect.operator().startsWith("<<"))
                .map(heredoc -> textOf(heredoc.target()));
    }

    static Optional<String> ofWords(List<String> words) {
        List<String> arguments = words.stream().skip(1).toList();
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        return switch (words.isEmpty() ? "" : PosixPaths.baseName(words.get(0))) {
            case "echo" -> Optional.of(echo(arguments));
            case "printf" ->
                first.isEmpty() || first.startsWith("-")
                        ? Optional.empty()
                        : Optional.of(printf(first, arguments.subList(1, arguments.size())));
            default -> Optional.empty();
        };
    }

    private static String echo(List<String> arguments) {
        List<String> operands =
                arguments.stream().dropWhile(word -> word.matches("-[neE]+")).toList();
        boolean endsLine = arguments.subList(0, arguments.size() - operands.size()).stream()
                .noneMatch(option -> option.contains("n"));
        return String.join(" ", operands) + (endsLine ? "\n" : "");
    }

    private static String printf(String format, List<String> values) {
        Iterator<String> next = values.iterator();
        String text = CONVERSION
                .matcher(format.replace("\\\\", HOLE)
                        .replace("\\n", "\n")
                        .replace("\\t", " ")
                        .replace("\\\"", HOLE))
                .replaceAll(conversion -> {
                    String value = conversion.group(1).equals("%") || !next.hasNext() ? "" : next.next();
                    return Matcher.quoteReplacement(
                            switch (conversion.group(1)) {
                                case "%" -> "%";
                                case "s" -> value;
                                case "d", "i", "u", "f" -> "0";
                                default -> HOLE;
                            });
                });
        return next.hasNext() ? text + HOLE : text;
    }

    static String textOf(Word word) {
        return Nodes.partsOf(word).stream()
                .map(part ->
                        part instanceof Word.Literal literal ? literal.text().chars() : HOLE)
                .collect(Collectors.joining());
    }
}
