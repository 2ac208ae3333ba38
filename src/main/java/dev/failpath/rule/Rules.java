package dev.failpath.rule;

import dev.failpath.project.UsageException;
import dev.failpath.source.Bundled;
import dev.failpath.source.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The catalogue. */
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

    /** Throws {@link UsageException}, with the nearest id. */
    public static Rule named(String id) {
        return byId(id).orElseThrow(() -> new UsageException("unknown rule: " + id
                + Spelling.nearest(id, ids())
                        .map(meant -> "; did you mean " + meant + "?")
                        .orElse("; see failpath rules")));
    }

    public static List<String> ids() {
        return ALL.stream().map(Rule::id).toList();
    }

    /** In Markdown. */
    public static String page(Rule rule) {
        return Bundled.read("rules/" + rule.id() + ".md");
    }
}
