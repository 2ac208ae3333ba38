package dev.failpath.terraform.script;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostKind;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.source.Crash;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ActionTrigger;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.latent.ProgramPaths;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code local_command} actions as script hosts. The events that run an action decide what its failure comes to. */
final class LocalCommands {
    /** One event that runs an action, and the reference to the action in its trigger. */
    private record Use(TriggerTerms terms, Span at) {}

    private LocalCommands() {}

    static List<ScriptHost> in(ModuleAnalysis analysis) {
        List<ProgramBlock> blocks = ProgramBlock.allIn(analysis.module()).stream()
                .filter(block -> block.kind() == HostKind.ACTION)
                .toList();
        if (blocks.isEmpty()) {
            return List.of();
        }
        Map<String, List<Use>> uses = usesIn(analysis.module());
        ProgramPaths paths = new ProgramPaths(analysis);
        return blocks.stream()
                .map(block -> Crash.attributedTo(
                        block.block().header().file().path(),
                        () -> hostOf(block, uses.getOrDefault(block.address(), List.of()), analysis, paths)))
                .toList();
    }

    private static Map<String, List<Use>> usesIn(ModuleConfig module) {
        Map<String, List<Use>> uses = new HashMap<>();
        for (Resource resource : module.resources()) {
            for (ActionTrigger trigger : ActionTrigger.allIn(resource)) {
                for (StepPhase event : trigger.events()) {
                    TriggerTerms terms = TriggerTerms.of(module, resource, event);
                    trigger.actions()
                            .forEach(action -> uses.computeIfAbsent(
                                            ActionTrigger.addressOf(action), unused -> new ArrayList<>())
                                    .add(new Use(terms, action.span())));
                }
            }
        }
        return uses;
    }

    private static ScriptHost hostOf(ProgramBlock block, List<Use> uses, ModuleAnalysis module, ProgramPaths paths) {
        Span header = block.block().header();
        Optional<Use> worst =
                uses.stream().min(Comparator.comparing(use -> use.terms().isTriedAgain()));
        Optional<Use> repeating =
                uses.stream().filter(use -> use.terms().reusesMachine()).findFirst();
        boolean runsAgain = uses.isEmpty() || repeating.isPresent();
        Note failure = worst.map(LocalCommands::afterFailure)
                .orElse(new Note(header, "The apply that invokes the action fails"));
        FailurePolicy policy = new StatedFailurePolicy(
                worst.map(use -> use.terms().failureTerms())
                        .orElse(new FailureTerms(false, false, FailureTerms.Rerun.CHEAP)),
                "apply that runs the action",
                failure,
                new Note(header, "Terraform reports that the action is complete, and the apply succeeds"),
                new Note(
                        header,
                        "An action has no time limit, so the apply hangs, and holds the state's lock, until someone kills it"),
                null,
                false,
                false);
        Note rerun = repeating
                .map(LocalCommands::causeOfRerun)
                .orElse(new Note(header, "Every `apply -invoke` runs the action again"));
        return ProgramAnalysis.of(block, module, paths, runsAgain, failure)
                .asHost(
                        "action",
                        policy,
                        new RerunPolicy(runsAgain, rerun, null),
                        "the edit plans no change, so it takes effect only at the next event or `-invoke`");
    }

    private static Note afterFailure(Use use) {
        TriggerTerms terms = use.terms();
        String resource = "`" + terms.resource() + "`";
        String change = terms.event().isOfUpdate() ? "updated" : "created";
        return new Note(
                use.at(),
                terms.event().isBeforeChange()
                        ? "The apply fails before " + resource + " is " + change
                                + ", and the next one runs the action again"
                        : terms.isTriedAgain()
                                ? "The apply fails, and the next one replaces " + resource
                                        + " and runs the action again"
                                : "The apply fails, but " + resource + " is " + change
                                        + " and not tainted. The next apply reports no changes, and only `-invoke` makes up for the action");
    }

    private static Note causeOfRerun(Use use) {
        TriggerTerms terms = use.terms();
        String resource = "`" + terms.resource() + "`";
        return new Note(
                use.at(),
                terms.event().isOfUpdate()
                        ? "Every update of " + resource + " runs the action again"
                        : terms.isReplacedOnEveryApply()
                                ? "Every apply replaces " + resource + ", and runs the action again"
                                : "A failure before " + resource
                                        + " is complete, or its replacement, runs the action again");
    }
}
