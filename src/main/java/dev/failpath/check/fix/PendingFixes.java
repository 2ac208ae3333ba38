package dev.failpath.check.fix;

import dev.failpath.rule.Fix;
import dev.failpath.secret.Secrets;
import java.nio.file.Path;
import java.util.List;

/**
 * What {@code --fix} would do: the files that change, and the fixes in them.
 *
 * @param hardLinked the files that have fixes, but are left alone because they have several hard links
 */
public record PendingFixes(
        List<Rewrite> rewrites, List<Fix> fixes, boolean editsBootScripts, List<Path> hardLinked, Secrets secrets) {}
