package dev.failpath.terraform.revision;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.revision.ValueSource.ObjectAttribute;
import dev.failpath.terraform.scope.LocalFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that may replace a resource when it changes: the sources of its triggers, the sources of theirs, and so on. It errs
 * towards too much, since only what is absent from it is reported.
 */
final class Triggers {
    private final Set<ValueSource> sources = new LinkedHashSet<>();
    private final Set<Node> objects = new LinkedHashSet<>();

    Triggers(Node resource, ValueSources values) {
        Deque<ValueSource> queue = new ArrayDeque<>(values.ofInstanceKeys(resource));
        causesOf(resource, false).forEach(cause -> queue.addAll(values.of(cause, resource)));
        while (!queue.isEmpty() && sources.size() <= ValueSources.MOST_SOURCES) {
            ValueSource source = queue.poll();
            if (sources.add(source) && source instanceof ObjectAttribute attribute) {
                follow(attribute, values, queue);
            }
        }
        if (!queue.isEmpty()) {
            sources.addAll(ValueSources.ANYTHING);
        }
    }

    private void follow(ObjectAttribute attribute, ValueSources values, Deque<ValueSource> queue) {
        Node object = attribute.object();
        Body body = ValueSources.bodyOf(object);
        Expr configured = body == null || object.kind() == AddressKind.MODULE ? null : body.value(attribute.name());
        if (attribute.expires()) {
            queue.addAll(ValueSources.ANYTHING);
        } else if (configured != null && (attribute.isMachine() || LocalFile.isResource(attribute.type()))) {
            // A replaced machine has the `name` that the configuration gives it, just as before.
            queue.addAll(values.of(configured, object));
        } else if (!isLastingAddress(attribute) && objects.add(object)) {
            causesOf(object, !attribute.name().equals("id")).forEach(cause -> queue.addAll(values.of(cause, object)));
        }
    }

    /** A floating address exists to outlive the machine behind it. */
    private static boolean isLastingAddress(ObjectAttribute attribute) {
        return attribute.object().isManaged()
                && ProviderData.isAddressType(attribute.type())
                && ProviderData.isAddressAttribute(attribute.name());
    }

    /**
     * The expressions whose change may replace an object. Only its provider knows which arguments of a resource do, so
     * all count. A trigger in {@code ignore_changes} counts too, since its author has chosen not to follow it.
     *
     * @param withUpdates also those that update a {@code terraform_data} in place, as {@code replace_triggered_by} sees
     *     them
     */
    static List<Expr> causesOf(Node object, boolean withUpdates) {
        Body body = ValueSources.bodyOf(object);
        if (body == null) {
            return List.of();
        }
        Resource resource = object.resource().orElse(null);
        Stream<Expr> arguments = resource != null && Resource.isProvisionerContainer(resource.type())
                ? triggersIn(body, withUpdates)
                : argumentsIn(body, resource == null);
        return Stream.concat(arguments, Lifecycle.of(body).replaceTriggeredBy().stream())
                .toList();
    }

    /** Configurations for Terraform 0.11 write the map as a block: <code>triggers { id = … }</code>. */
    private static Stream<Expr> triggersIn(Body body, boolean withUpdates) {
        return Stream.concat(
                body.attributes().stream()
                        .filter(argument -> ProviderData.triggerArguments().contains(argument.name())
                                || (withUpdates && argument.name().equals("input")))
                        .map(Attribute::value),
                body.blocks().stream()
                        .filter(block -> ProviderData.triggerArguments().contains(block.type()))
                        .flatMap(block -> argumentsIn(block.body(), false)));
    }

    /** A data source is read again after what it {@code depends_on} has changed. For a resource, that only sets the order. */
    private static Stream<Expr> argumentsIn(Body body, boolean withDependsOn) {
        return Stream.concat(
                body.attributes().stream()
                        .filter(argument -> withDependsOn || !argument.name().equals("depends_on"))
                        .map(Attribute::value),
                body.blocks().stream()
                        .filter(block -> !List.of("provisioner", "connection", "lifecycle")
                                .contains(block.type()))
                        .flatMap(block -> argumentsIn(block.body(), false)));
    }

    /** The resources and data sources that the triggers lead to. */
    Set<Node> objects() {
        return objects;
    }

    /** Whether any apply may replace the resource, as with {@code timestamp()}. */
    boolean mayAlwaysFire() {
        return sources.contains(new ValueSource.Anything());
    }

    /** Whether the triggers read a variable that is there for callers to fill, such as an {@code instance_id} that defaults to null. */
    boolean awaitInput() {
        return sources.stream()
                .anyMatch(source -> source instanceof ValueSource.InputVariable input && input.isLeftEmpty());
    }

    boolean follow(Node object) {
        return mayAlwaysFire() || objects.contains(object);
    }

    boolean follow(ValueSource source) {
        if (source instanceof ObjectAttribute attribute) {
            return follow(attribute.object())
                    || sources.stream()
                            .anyMatch(other -> other instanceof ObjectAttribute read
                                    && read.object().equals(attribute.object())
                                    && read.name().equals(attribute.name()));
        }
        return mayAlwaysFire()
                || (source instanceof ValueSource.FileRead file ? followFile(file.path()) : sources.contains(source));
    }

    /** A data source such as {@code archive_file} or {@code external} may hash any file. */
    private boolean followFile(@Nullable Path path) {
        return path == null
                || sources.stream()
                        .anyMatch(source -> source instanceof ValueSource.FileRead read
                                ? read.path() == null
                                        || path.startsWith(read.path())
                                        || read.path().startsWith(path)
                                : source instanceof ObjectAttribute attribute
                                        && ProviderData.readsFiles(attribute.type()));
    }
}
