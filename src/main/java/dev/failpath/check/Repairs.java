package dev.failpath.check;

import dev.failpath.rule.Fix;
import java.util.List;

/** What {@code --fix} would do: the files that change, and the fixes in them. */
public record Repairs(List<Rewrite> rewrites, List<Fix> fixes) {}
