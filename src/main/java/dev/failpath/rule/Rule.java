package dev.failpath.rule;

import java.util.Comparator;
import java.util.List;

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

    /** Whether the rule can find anything only with {@code --since}. */
    public boolean needsRevision() {
        return false;
    }

    /** Chooses the finding that is shown for a group with one cause. The group is in the order in which it runs. */
    public Finding primaryOf(List<Finding> group) {
        return worstOf(group);
    }

    /** Returns the first finding with the highest level. */
    public static Finding worstOf(List<Finding> findings) {
        return findings.stream()
                .max(Comparator.comparing(Finding::severity, Severity.LEAST_FIRST))
                .orElseThrow();
    }
}
