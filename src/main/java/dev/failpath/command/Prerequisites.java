package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;

/**
 * What a command provides for later commands, and what it requires of earlier ones. After {@code docker login} fails,
 * {@code docker push} fails too, because both name the object {@code login docker}.
 *
 * @param provides the objects that are missing if the command fails
 * @param requires the command fails if one of these is missing
 * @param expects like {@code requires}, for objects that the machine may have had before the script ran
 */
public record Prerequisites(List<ObjectUse> provides, List<ObjectUse> requires, List<ObjectUse> expects) {
    static final List<String> KEYS = List.of("provides", "requires", "expects");
    static final Prerequisites NONE = new Prerequisites(List.of(), List.of(), List.of());

    /** Returns what a program that no table has requires: the package of its own name. */
    static Prerequisites ofUnknown(Text program) {
        return new Prerequisites(
                List.of(),
                PackageNames.wordsOf(program).stream()
                        .limit(1)
                        .map(word -> new ObjectUse(ObjectUse.Verb.NEEDS, ObjectKind.PACKAGE, word, null, false))
                        .toList(),
                List.of());
    }
}
