package dev.failpath.secret;

import dev.failpath.command.CommandTable;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values that Terraform splices into a command at a place that takes a credential. */
public final class SplicedCredentials {
    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_COMMAND = 40;
    private static final Set<String> COMMAND_ENDS = Set.of(";", "|", "&&", "||");

    private static final Pattern NAME_BEFORE_VALUE =
            Pattern.compile("(?<![\\w-])(-[\\w-]++(?=[ =])|\\w++(?==))[ =]++['\"]?\\z");

    private SplicedCredentials() {}

    public static List<Text> in(Text script, CommandTable commands) {
        return Stream.concat(afterNames(script).stream(), inOptions(script, commands).stream())
                .toList();
    }

    /** Finds {@code X} in {@code --password X} and {@code API_TOKEN=X}. */
    private static List<Text> afterNames(Text script) {
        List<Text> found = new ArrayList<>();
        int offset = 0;
        for (Text piece : script.pieces()) {
            Matcher before =
                    NAME_BEFORE_VALUE.matcher(script.chars()).region(Math.max(0, offset - LONGEST_NAME), offset);
            if (isSpliced(piece)
                    && before.find()
                    && SecretNames.isSecret(before.group(1))
                    && SecretVocabulary.builtIn()
                            .credential()
                            .matcher(before.group(1))
                            .find()) {
                found.add(piece);
            }
            offset += piece.length();
        }
        return found;
    }

    /** Finds {@code X} in {@code mysql -pX} and {@code curl -u ann:X}, by the tables' {@code credentials}. */
    private static List<Text> inOptions(Text script, CommandTable commands) {
        List<Text> found = new ArrayList<>();
        for (Text line : script.split("\n")) {
            List<Text> words = line.pieces().stream().anyMatch(SplicedCredentials::isSpliced)
                    ? line.split(" ").stream().filter(word -> !word.isEmpty()).toList()
                    : List.of();
            for (int start = 0; start < words.size(); start++) {
                List<Text> command = words.subList(start, Math.min(words.size(), start + LONGEST_COMMAND)).stream()
                        .takeWhile(word -> !COMMAND_ENDS.contains(word.chars()))
                        .toList();
                for (Text value : command.isEmpty() ? List.<Text>of() : commands.credentialsIn(command)) {
                    List<Text> pieces = value.pieces().stream()
                            .filter(piece -> !piece.chars().matches("[\"';]+"))
                            .toList();
                    if (!pieces.isEmpty()
                            && isSpliced(pieces.get(pieces.size() - 1))
                            && !value.chars().contains("file:")) {
                        found.add(pieces.get(pieces.size() - 1));
                    }
                }
            }
        }
        return found;
    }

    private static boolean isSpliced(Text piece) {
        return piece.onlyHole() != null
                || (!piece.splices().isEmpty() && piece.chars().matches("\\S+") && !Mask.isPath(piece.chars(), 0));
    }
}
