package dev.failpath.shell;

import dev.failpath.source.Hole;
import java.util.stream.Collectors;

/**
 * Says which of the shell's special characters an unknown value can hold, as a generated password does.
 *
 * @param characters sorted, so that they tell little of a secret
 */
public record Symbols(String characters) implements Hole.Mark {
    private static final String SPECIAL = " \"$&'();<>\\`|";

    public static Symbols in(String alphabet) {
        return new Symbols(SPECIAL.chars()
                .filter(special -> alphabet.indexOf(special) >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining()));
    }

    boolean includeAny(String others) {
        return others.chars().anyMatch(other -> characters.indexOf(other) >= 0);
    }
}
