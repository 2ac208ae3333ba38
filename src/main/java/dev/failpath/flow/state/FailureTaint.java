package dev.failpath.flow.state;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the values that come from a path's failure. In {@code id=$(curl -f "$url"); echo "$id" > f}, both {@code id}
 * and the file's text are tainted on the path where {@code curl} fails.
 */
public final class FailureTaint {
    private static final Hole FAILED_OUTPUT =
            Hole.varying("output of the failed command").withOrigin(new ShellOrigin.FailedOutput());

    private FailureTaint() {}

    /** Returns the failed command's output, which also stands for any value that is computed from a tainted one. */
    public static Text output(Span at) {
        return Text.of(FAILED_OUTPUT, at);
    }

    static Text status(int code, Span at) {
        return Text.of(Hole.varying("failing status " + code).withOrigin(new ShellOrigin.FailingStatus(code)), at);
    }

    /** Whether the whole text is the failed command's output, and so is most likely empty. */
    public static boolean isOutput(Text text) {
        return isIn(text) && text.stripTrailing().onlyHole() != null;
    }

    /** Whether the whole text is the failed command's status. */
    public static boolean isStatus(Text text) {
        Hole hole = text.onlyHole();
        return hole != null && hole.origin() instanceof ShellOrigin.FailingStatus;
    }

    public static boolean isInAny(List<Text> texts) {
        for (int i = 0; i < texts.size(); i++) {
            if (isIn(texts.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text holds the failed command's output or status. */
    public static boolean isIn(@Nullable Text text) {
        List<Hole> holes = text == null ? List.of() : text.holes();
        for (int i = 0; i < holes.size(); i++) {
            Hole.Origin origin = holes.get(i).origin();
            if (origin instanceof ShellOrigin.FailedOutput || origin instanceof ShellOrigin.FailingStatus) {
                return true;
            }
        }
        return false;
    }
}
