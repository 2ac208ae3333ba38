package dev.failpath.rule.catalogue;

import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Rule;
import dev.failpath.rule.harness.ApplyWithoutPlan;
import dev.failpath.rule.harness.PipelineIgnoredError;
import dev.failpath.rule.harness.PipelineInvalidStep;
import dev.failpath.rule.harness.ProvisionerIdReused;
import dev.failpath.rule.harness.RollbackDelegateMismatch;
import dev.failpath.rule.harness.RollbackIdMismatch;
import dev.failpath.rule.harness.RollbackMisplaced;
import dev.failpath.rule.harness.RollbackMissing;
import dev.failpath.rule.harness.RollbackNeverTriggered;
import dev.failpath.rule.harness.RollbackWithoutState;
import dev.failpath.rule.meta.SyntaxError;
import dev.failpath.rule.meta.UnreadFile;
import dev.failpath.rule.meta.UnusedSuppression;
import dev.failpath.rule.script.BashOnlySyntax;
import dev.failpath.rule.script.BrokenQuoting;
import dev.failpath.rule.script.CrlfScript;
import dev.failpath.rule.script.IgnoredError;
import dev.failpath.rule.script.InteractiveCommand;
import dev.failpath.rule.script.LostBackgroundJob;
import dev.failpath.rule.script.MaskedFailure;
import dev.failpath.rule.script.MissingRetry;
import dev.failpath.rule.script.NotIdempotent;
import dev.failpath.rule.script.NotReady;
import dev.failpath.rule.script.RebootDropsConnection;
import dev.failpath.rule.script.SecretInCommand;
import dev.failpath.rule.script.SilencedCommand;
import dev.failpath.rule.script.UnboundedWait;
import dev.failpath.rule.script.UncheckedHttp;
import dev.failpath.rule.script.UnreadScript;
import dev.failpath.rule.terraform.AvoidableProvisioner;
import dev.failpath.rule.terraform.BlockedCleanup;
import dev.failpath.rule.terraform.CleanupChurn;
import dev.failpath.rule.terraform.DestroyReference;
import dev.failpath.rule.terraform.DroppedCleanup;
import dev.failpath.rule.terraform.InvalidProvisioner;
import dev.failpath.rule.terraform.LatentError;
import dev.failpath.rule.terraform.MissingTrigger;
import dev.failpath.rule.terraform.SkippedCleanup;
import dev.failpath.rule.terraform.StaleTrigger;
import dev.failpath.rule.terraform.UnorderedFile;
import dev.failpath.source.Bundled;
import dev.failpath.source.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists every rule. A new rule is added here. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            new SyntaxError(),
            new InvalidProvisioner(),
            new DestroyReference(),
            new LatentError(),
            new IgnoredError(),
            new MaskedFailure(),
            new SilencedCommand(),
            new MissingRetry(),
            new NotIdempotent(),
            new UncheckedHttp(),
            new UnboundedWait(),
            new BashOnlySyntax(),
            new CrlfScript(),
            new SecretInCommand(),
            new RebootDropsConnection(),
            new InteractiveCommand(),
            new NotReady(),
            new LostBackgroundJob(),
            new BrokenQuoting(),
            new UnorderedFile(),
            new MissingTrigger(),
            new BlockedCleanup(),
            new SkippedCleanup(),
            new CleanupChurn(),
            new DroppedCleanup(),
            new StaleTrigger(),
            new AvoidableProvisioner(),
            new RollbackMissing(),
            new RollbackIdMismatch(),
            new RollbackWithoutState(),
            new RollbackNeverTriggered(),
            new RollbackMisplaced(),
            new RollbackDelegateMismatch(),
            new ApplyWithoutPlan(),
            new ProvisionerIdReused(),
            new PipelineIgnoredError(),
            new PipelineInvalidStep(),
            new UnreadScript(),
            new UnreadFile(),
            new UnusedSuppression());

    private static final Map<String, Rule> BY_ID = new HashMap<>();

    static {
        ALL.forEach(rule -> BY_ID.put(rule.id(), rule));
    }

    private Rules() {}

    public static Optional<Rule> byId(String id) {
        return Optional.ofNullable(BY_ID.get(id));
    }

    /**
     * Returns the rule with this id. For an unknown id it throws {@link UsageException}, which suggests the nearest.
     */
    public static Rule named(String id) {
        return byId(id).orElseThrow(() -> new UsageException("unknown rule: " + id
                + Spelling.nearest(id, ids())
                        .map(meant -> "; did you mean " + meant + "?")
                        .orElse("; see failpath rules")));
    }

    public static List<String> ids() {
        return ALL.stream().map(Rule::id).toList();
    }

    /** Returns the rule's page, in Markdown. A link such as {@code [limit](../docs/limits.md)} leads nowhere outside the checkout, and becomes its text. */
    public static String page(Rule rule) {
        return Bundled.read("rules/" + rule.id() + ".md")
                .replaceAll("\\[([^\\[\\]]+)]\\([\\w./-]+\\.md(?:#[\\w-]+)?\\)", "$1");
    }

    /** Returns the rules of one subclass of {@link Rule}, in order. */
    public static <R extends Rule> List<R> ofKind(Class<R> kind, List<Rule> rules) {
        return rules.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
