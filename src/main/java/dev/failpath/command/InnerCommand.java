package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command that a program runs among other files than the script's, as {@code docker exec} and {@code chroot} do.
 *
 * @param place the container or the folder; null if the program makes a new one each time
 * @param lastingKinds the kinds of objects that belong to a server, and so outlive the place
 */
public record InnerCommand(@Nullable ObjectUse place, List<Text> words, List<ObjectKind> lastingKinds) {
    static final List<String> KEYS = List.of("enters", "enter-values", "lasting-kinds");

    /** The value of {@code enters} for a place that each call makes anew. */
    private static final String NEW_PLACE = "new";

    /** Reads the operands after the subcommand: the place, and then the command. Returns null if there is no command. */
    static @Nullable InnerCommand of(String kind, List<Text> operands, List<String> lastingKinds) {
        if (operands.size() < 2) {
            return null;
        }
        return new InnerCommand(
                kind.equals(NEW_PLACE)
                        ? null
                        : new ObjectUse(ObjectUse.Verb.NEEDS, ObjectKind.parse(kind), operands.get(0), null, false),
                operands.subList(1, operands.size()),
                lastingKinds.stream().map(ObjectKind::parse).toList());
    }
}
