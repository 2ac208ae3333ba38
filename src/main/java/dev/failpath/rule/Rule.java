package dev.failpath.rule;

import dev.failpath.consequence.Consequence;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of defect. Its page is {@code rules/<id>.md}. A rule extends one of the four subclasses, by what it visits:
 * {@code ScriptRule}, {@code TerraformRule}, {@code PipelineRule} or {@code MetaRule}.
 */
public abstract class Rule {
    private final String id;
    private final Severity defaultSeverity;
    private final String summary;

    protected Rule(String id, Severity defaultSeverity, String summary) {
        this.id = id;
        this.defaultSeverity = defaultSeverity;
        this.summary = summary;
    }

    public final String id() {
        return id;
    }

    public final Severity defaultSeverity() {
        return defaultSeverity;
    }

    public final String summary() {
        return summary;
    }

    /** False for a matter of taste, which is reported only if the user enables the rule. */
    public boolean isOnByDefault() {
        return true;
    }

    /** Whether a finding is about a whole file, as CRLF line ends are. One baseline entry then hides all its places. */
    public boolean isAboutWholeFile() {
        return false;
    }

    /** The id of the rule whose finding this rule's stands in for. What a team has stored for that rule holds for this one too. */
    public Optional<String> takesPlaceOf() {
        return Optional.empty();
    }

    /** Whether the rule can find anything only with {@code --since}. */
    public boolean needsRevision() {
        return false;
    }

    /** The consequence of the rule's findings, unless a finding sets its own. Null if the rule is about no failure. */
    public @Nullable Consequence consequence() {
        return null;
    }
}
