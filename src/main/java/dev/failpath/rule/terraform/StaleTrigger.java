package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.revision.ModuleRevision;
import dev.failpath.terraform.revision.PlannedCleanups;
import dev.failpath.terraform.revision.StaleKeys;
import java.util.List;
import java.util.function.Consumer;

public final class StaleTrigger extends TerraformRule {
    public StaleTrigger() {
        super("stale-trigger", Severity.ERROR, "A cleanup reads a key that the objects of an earlier revision lack");
    }

    @Override
    public Consequence consequence() {
        return Consequence.STUCK;
    }

    @Override
    public boolean needsRevision() {
        return true;
    }

    @Override
    public void visitRevision(ModuleRevision revision, Consumer<Finding> report) {
        for (StaleKeys.StaleReference stale : new StaleKeys(revision).all()) {
            report.accept(finding(
                            stale.use(),
                            "the objects that already exist: they " + stale.lacking(),
                            help(stale),
                            stale.isReplacedFirst()
                                    ? "The step cannot be evaluated, so the object can be neither replaced nor destroyed, even with `on_failure = continue`"
                                    : "The step cannot be evaluated, so a destroy or a replacement fails until an apply has stored the key")
                    .withConsequence(stale.isReplacedFirst() ? Consequence.STUCK : Consequence.RECOVERS)
                    .withSeverity(stale.isReplacedFirst() ? Severity.ERROR : Severity.NOTE));
        }
    }

    @Override
    public void visitPlan(PlannedCleanups.Effect effect, Consumer<Finding> report) {
        if (effect instanceof PlannedCleanups.LacksKey stale) {
            report.accept(finding(
                            stale.use(),
                            objectsOf(stale) + ": the state has no `" + stale.key() + "` there",
                            "Until the old objects are gone, read it as "
                                    + withFallback(stale.use().name()) + ".",
                            stale.runsNow()
                                    ? "The plan runs this cleanup, so the apply fails, even with `on_failure = continue`"
                                    : "The plan leaves the object as it is, so its later destroy or replacement fails")
                    .withSeverity(stale.runsNow() ? Severity.ERROR : Severity.WARNING));
        }
    }

    private Finding finding(ProvisionerReference use, String objects, String help, String outcome) {
        Provisioner cleanup = use.cleanups().get(0);
        Span reference = use.reference().span();
        return Finding.of(this, reference, "`" + use.name() + "` fails for " + objects, help)
                .inHost(cleanup)
                .withPath(List.of(
                        new Note(reference, "At destroy time this is read from the old object in the state"),
                        new Note(cleanup.header(), outcome)));
    }

    private static String help(StaleKeys.StaleReference stale) {
        if (!stale.use().reference().root().equals("self")) {
            return "Give the old objects their new keys with `moved` blocks, or read from `self` a value that they already have.";
        }
        String guarded = withFallback(stale.use().name());
        return stale.isReplacedFirst()
                ? "Until the old objects are gone, read it as " + guarded + "."
                : "Apply once, which stores the key, before any destroy or replacement. Or read it as " + guarded + ".";
    }

    /** The fallback must be the real value: with an empty one, {@code rm -r /srv/KEY} would remove all of {@code /srv}. */
    static String withFallback(String reference) {
        return "`try(" + reference + ", \"VALUE\")`, with the value that they were made with";
    }
}
