package dev.failpath.terraform.revision;

import dev.failpath.source.FileTree;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the create-time provisioners that no trigger runs again when their machine or their content changes. */
public final class StaleSteps {
    private final ValueSources values = new ValueSources();
    private final StepTargets targets = new StepTargets(values);
    private final Changes.Comparison changes;

    /** One way in which a resource's steps fall behind. */
    public sealed interface StaleStep {}

    /**
     * A machine whose replacement does not replace the step's resource.
     *
     * @param holder the step's resource
     * @param address the argument that leads to the machine
     * @param isMinor the step is not known to set the machine up, the module offers its caller a variable for the
     *     trigger, or the machine's {@code lifecycle} keeps it from being replaced
     */
    public record UnwatchedMachine(ProvisionerHost host, Node holder, Node machine, Span address, boolean isMinor)
            implements StaleStep {}

    /**
     * Content whose change does not replace the step's resource.
     *
     * @param file the file or folder concerned, or null for the argument's own value
     * @param hasChanged the content has changed, and no trigger has
     */
    public record UnwatchedContent(
            StepContent content, @Nullable Path file, boolean hasChanged) implements StaleStep {}

    private StaleSteps(Changes.Comparison changes) {
        this.changes = changes;
    }

    /** At most one unwatched machine and one unwatched content for each resource. */
    public static List<StaleStep> in(ModuleAnalysis analysis, Changes changes) {
        Map<Span, List<ProvisionerHost>> byResource = new LinkedHashMap<>();
        for (ProvisionerHost host : analysis.hosts()) {
            if (!host.provisioner().atDestroy()
                    && !host.resource().isRemoved()
                    && !host.resource().isMachine()) {
                byResource
                        .computeIfAbsent(host.owner(), unused -> new ArrayList<>())
                        .add(host);
            }
        }
        StaleSteps search = new StaleSteps(changes.compare());
        return byResource.values().stream()
                .flatMap(steps -> search.in(steps, analysis.context().nodes()))
                .toList();
    }

    private Stream<StaleStep> in(List<ProvisionerHost> steps, List<ModuleNode> modules) {
        Resource resource = steps.get(0).resource();
        Optional<StaleStep> machine = Optional.empty();
        Optional<StaleStep> changed = Optional.empty();
        Optional<StaleStep> unwatched = Optional.empty();
        for (ModuleNode module : modules) {
            Node holder = new Node(module, resource.address());
            Triggers triggers = new Triggers(holder, values);
            if (triggers.mayAlwaysFire()) {
                continue;
            }
            machine = machine.or(() -> unwatchedMachine(steps, holder, triggers));
            // Nobody would replace infrastructure for the sake of an edited script.
            if (Resource.isProvisionerContainer(resource.type())) {
                List<StepContent> contents = steps.stream()
                        .flatMap(step -> StepContent.allOf(step, holder, values).stream())
                        .toList();
                changed = changed.or(() -> changedContent(contents, holder, triggers));
                unwatched = unwatched.or(() -> unwatchedContent(contents, holder, triggers));
            }
        }
        // The edit for the machine goes to the same triggers, so content is added only if it has changed.
        return Stream.concat(
                machine.stream(), (changed.isPresent() || machine.isPresent() ? changed : unwatched).stream());
    }

    /**
     * A resource that follows one of its machines is left alone: a step that joins a worker also connects to the leader, but
     * is meant to run once for each worker.
     */
    private Optional<StaleStep> unwatchedMachine(List<ProvisionerHost> steps, Node holder, Triggers triggers) {
        StepWork work = new StepWork(steps);
        if (work.onlyUsesServices()) {
            return Optional.empty();
        }
        List<UnwatchedMachine> found = new ArrayList<>();
        for (ProvisionerHost step : steps) {
            for (StepTargets.Target target : targets.of(holder, step.resource(), step.provisioner())) {
                if (triggers.follow(target.machine())) {
                    return Optional.empty();
                }
                if (StepWork.matters(step) || step.runsOverConnection()) {
                    found.add(new UnwatchedMachine(
                            step,
                            holder,
                            target.machine(),
                            target.address(),
                            !work.setsUpMachine(step) || triggers.awaitInput() || isKept(target.machine())));
                }
            }
        }
        return found.stream()
                .min(Comparator.comparing(UnwatchedMachine::isMinor)
                        .thenComparing(each -> each.host().provisioner().type().equals(Provisioner.LOCAL_EXEC)))
                .map(StaleStep.class::cast);
    }

    /** With {@code ignore_changes = [ami, user_data]}, no routine edit replaces the machine. */
    private static boolean isKept(Node machine) {
        return machine.resource()
                .map(resource -> Lifecycle.of(resource.body()))
                .filter(lifecycle -> lifecycle.preventsDestroy() || lifecycle.ignoresAny())
                .isPresent();
    }

    private Optional<StaleStep> changedContent(List<StepContent> contents, Node holder, Triggers triggers) {
        for (StepContent content : contents) {
            Optional<Path> file = content.files()
                    .filter(path -> !triggers.follow(new ValueSource.FileRead(path))
                            && changes.hasChanged(path, holder.moduleNode()))
                    .findFirst();

            boolean hasNewText = changes.hasChanged(holder, content);
            if ((hasNewText || file.isPresent()) && StepWork.matters(content.host())) {
                return changes.keeps(holder, triggers.objects())
                        ? Optional.of(new UnwatchedContent(content, hasNewText ? null : file.orElse(null), true))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Whether the file is read into the argument's text, as by {@code templatefile}. */
    private boolean isInText(StepContent content, Path file, Node holder) {
        return values.of(content.argument().value(), holder).contains(new ValueSource.FileRead(file));
    }

    /**
     * Of a command only the script files count, since most of its values are ids that its author knows to be fixed. Of
     * an upload, what the module's own objects put into it counts too.
     */
    private Optional<StaleStep> unwatchedContent(List<StepContent> contents, Node holder, Triggers triggers) {
        FileTree tree = holder.moduleNode().module().tree();
        for (StepContent content : contents) {
            for (ValueSource source : StepWork.matters(content.host()) ? content.sources() : List.<ValueSource>of()) {
                Path file = source instanceof ValueSource.FileRead read ? read.path() : null;
                boolean counts = file != null
                        ? tree.locate(file).isPresent()
                        : source instanceof ValueSource.ObjectAttribute attribute
                                && attribute.object().moduleNode().equals(holder.moduleNode())
                                && content.isUpload()
                                && !content.namesFiles();
                if (counts && !triggers.follow(source)) {
                    boolean isInText = file == null || isInText(content, file, holder);
                    return Optional.of(new UnwatchedContent(content, isInText ? null : file, false));
                }
            }
        }
        return Optional.empty();
    }
}
