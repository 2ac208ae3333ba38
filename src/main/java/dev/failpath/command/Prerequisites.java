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
 * @param starts the objects that are on their way, and not ready yet, when the command returns
 * @param awaits the objects that are ready when the command returns
 */
public record Prerequisites(
        List<ObjectUse> provides,
        List<ObjectUse> requires,
        List<ObjectUse> expects,
        List<ObjectUse> starts,
        List<ObjectUse> awaits) {
    static final List<String> KEYS = List.of("provides", "requires", "expects", "starts", "awaits");
    static final Prerequisites NONE = providing(List.of());

    public static Prerequisites providing(List<ObjectUse> objects) {
        return new Prerequisites(objects, List.of(), List.of(), List.of(), List.of());
    }

    /** Returns what a program that no table has requires: the package of its own name. */
    static Prerequisites ofUnknown(Text program) {
        return new Prerequisites(
                List.of(),
                PackageNames.wordsOf(program).stream()
                        .limit(1)
                        .map(word -> new ObjectUse(ObjectUse.Verb.NEEDS, ObjectKind.PACKAGE, word, null, false))
                        .toList(),
                List.of(),
                List.of(),
                List.of());
    }
}
