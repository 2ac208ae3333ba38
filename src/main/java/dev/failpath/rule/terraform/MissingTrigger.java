package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.hcl.Attribute;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.revision.Changes;
import dev.failpath.terraform.revision.StaleSteps;
import dev.failpath.terraform.revision.StaleSteps.UnwatchedContent;
import dev.failpath.terraform.revision.StaleSteps.UnwatchedMachine;
import dev.failpath.terraform.revision.StepContent;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

public final class MissingTrigger extends TerraformRule implements ChangeAwareRule {
    private final Changes changes;

    public MissingTrigger() {
        this(Changes.UNKNOWN);
    }

    private MissingTrigger(Changes changes) {
        super("missing-trigger", Severity.WARNING, "A step does not run again when its machine or its files change");
        this.changes = changes;
    }

    @Override
    public Rule knowing(Changes evidence) {
        return new MissingTrigger(evidence);
    }

    @Override
    public Consequence consequence() {
        return Consequence.SILENT;
    }

    @Override
    public void visitAnalysis(ModuleAnalysis analysis, Consumer<Finding> report) {
        for (StaleSteps.StaleStep stale : StaleSteps.in(analysis, changes)) {
            if (stale instanceof UnwatchedMachine machine) {
                report.accept(finding(machine));
            } else if (stale instanceof UnwatchedContent content) {
                report.accept(finding(content));
            }
        }
    }

    /** The steps of one module that one replacement leaves behind are reported together. */
    private record SameMachine(Path module, Path machineModule, String machine) implements Cause {}

    private Finding finding(UnwatchedMachine stale) {
        Resource resource = stale.host().resource();
        DependencyGraph.Node machine = stale.machine();
        boolean isKnown = machine.kind() == AddressKind.RESOURCE;
        boolean isHere = machine.moduleNode().equals(stale.holder().moduleNode());
        String name = (isKnown ? "`" : "the machine of `") + (isHere ? machine.address() : machine.path()) + "`";
        Span triggers = triggersOf(resource);
        return Finding.of(
                        this,
                        triggers,
                        "`" + resource.address() + "` does not run again when " + name + " is replaced",
                        help("the id of " + name + (isHere ? "" : ", by way of an output or a variable,"), resource))
                .inHost(stale.host().provisioner())
                .noteIf(!isKnown || stale.isMinor())
                .withCause(new SameMachine(
                        stale.holder().moduleNode().module().folder(),
                        machine.moduleNode().module().folder(),
                        machine.address()))
                .withPath(
                        List.of(
                                new Note(stale.address(), "The machine at this address is replaced"),
                                new Note(
                                        triggers,
                                        "No trigger changes, so the apply succeeds without running the step for the new machine")))
                .withRelated(related(stale.host(), new Note(stale.address(), "The machine's address")));
    }

    /** Most modules have no triggers for any of their content, so one note stands for it all. */
 private record SameModule(Path folder) implements Cause {}

 private Finding finding(UnwatchedContent stale) {
        StepContent content = stale.content();
        Resource resource = content.host().resource();
        Path file = stale.file();
        String what = file == null ? "its `" + content.argument().name() + "`" : "`" + file.getFileName() + "`";
        String trigger = file == null
                ? "a hash of that value"
                : "`filesha256` of " + (content.namesFiles() ? "each file that it names" : "that file");
        Span cause = content.argument().nameSpan();
        return Finding.of(
                        this,
                        cause,
                        stale.hasChanged()
                                ? "`" + resource.address() + "` will not run again, although " + what + " has changed"
                                : "`" + resource.address() + "` does not run again when " + what + " changes",
                        help(trigger, resource))
                .inHost(content.host().provisioner())
                .noteIf(!stale.hasChanged())
                .withCause(!stale.hasChanged() ? new SameModule(cause.file().path().resolveSibling("")) : file == null ? new Cause.At(cause) : new Cause.File(file))
                .withPath(List.of(
                        new Note(
                                cause,
                                "What the step " + (content.isUpload() ? "uploads" : "runs")
                                        + (stale.hasChanged() ? " has changed" : " changes")),
                        new Note(
                                triggersOf(resource),
                                "No trigger changes, so the apply succeeds without running the step")))
                .withRelated(related(content.host(), new Note(triggersOf(resource), "The trigger goes here")));
    }

    private static String help(String trigger, Resource resource) {
        String place =
                switch (resource.type()) {
                    case "null_resource" -> "`triggers`";
                    case "terraform_data" ->
                        resource.body().attribute("input") == null
                                ? "`triggers_replace`"
                                : "`triggers_replace`, since a new `input` only updates the resource in place";
                    default -> "the `triggers_replace` of a new `terraform_data`, and move the provisioners there";
                };
        String effect = Resource.isProvisionerContainer(resource.type())
                ? "That edit replaces the resource once, so "
                        + (resource.hasDestroyProvisioner() ? "its cleanup runs first, and then " : "")
                : "After that edit ";
        return "Add " + trigger + " to " + place + ". " + effect
                + "its steps run again: check that they are safe to repeat.";
    }

    /** The argument that holds the triggers or, where there is none, the header of the resource. */
    private static Span triggersOf(Resource resource) {
        return resource.body().attributes().stream()
                .filter(argument -> ProviderData.triggerArguments().contains(argument.name()))
                .map(Attribute::nameSpan)
                .findFirst()
                .orElse(resource.block().header());
    }

    private static List<Note> related(ProvisionerHost host, Note other) {
        return List.of(
                other,
                new Note(host.owner(), "The resource that is not replaced"),
                new Note(host.provisioner().header(), "The step that does not run again"));
    }
}
