package dev.failpath.terraform.graph;

import dev.failpath.terraform.config.AddressKind;
import dev.failpath.source.Limit;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ReferenceIndex;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Terraform's dependency graph: through references, locals, {@code depends_on}, providers, connections and create-time
 * provisioners, and through the inputs and outputs of local modules. It is worked out as far as it is asked for, in
 * either direction.
 */
public final class DependencyGraph {
    /** The node for a module call's own {@code depends_on}, {@code count} and {@code for_each}. */
    private static final String CALL = "call";

    private static final Set<String> CALL_ARGUMENTS = Set.of("depends_on", "count", "for_each");
    private static final Set<String> MAY_NAME_ITSELF = Set.of("provisioner", "connection", "depends_on");
    
    private static final int MOST_NODES = 50_000;

    public static final Limit TOO_MANY = new Limit(
            "the search for what runs before and after it passed the limit of " + MOST_NODES + " objects and values",
            "Uploads, new services and `create_before_destroy` beyond those were not seen. Depend on single resources or outputs, and not on whole modules.",
            Limit.Kind.VALUE);

    private final Map<Node, List<Node>> needs = new HashMap<>();
    private final Map<Node, List<Node>> waiters = new HashMap<>();
    private final Map<Object, Set<Node>> searchedInVain = new HashMap<>();
    private final Set<Node> cutShort = new HashSet<>();

    /** A resource, a data source, a named value, or a module call, which stands for all that is in the module. */
    public record Node(ModuleNode site, String address) {
        /** A resource's type, or the source of a module that is not in the project. */
        public String type() {
            return kind() == AddressKind.MODULE
                    ? site.module().sourceOf(address)
                    : address.substring(0, address.lastIndexOf('.'));
        }

        /** The address from the root module, without instance keys. */
        public String path() {
            return site.prefix() + address;
        }

        public AddressKind kind() {
            return AddressKind.of(address);
        }

        /** Whether this is the node for the {@code depends_on}, {@code count} and {@code for_each} of its module's call. */
        private boolean isCallArguments() {
            return address.equals(CALL);
        }

        public Optional<Resource> resource() {
            return linksIn(site).resourceAt(address);
        }

        /** A resource, a data source, or a module that is not in the project. */
        public boolean isObject() {
            return switch (kind()) {
                case RESOURCE -> !isCallArguments();
                case DATA, EPHEMERAL -> true;
                case MODULE -> site.module().calleeOf(address).isEmpty();
                case VARIABLE, LOCAL, OUTPUT, PROVIDER -> false;
            };
        }

        public boolean isManaged() {
            return isObject() && kind() != AddressKind.DATA && kind() != AddressKind.EPHEMERAL;
        }
    }

    /**
     * A node that waits for another: for its instance with this literal key or, if that is empty, for all.
     *
     * @param mayBeItself the reference stands where Terraform lets a resource name itself
     */
    public record Dependent(Node node, String key, boolean mayBeItself) {}

    /**
     * Identifies what a call of {@link #nearest} looks for. Each caller declares a record that holds whatever its test
     * depends on, so that equal searches have the same direction and accept the same nodes.
     */
    public interface Search {}

    /** The objects that must be done before this one, nearest first. The graph is walked only as far as they are taken. */
    public Stream<Node> upstreamOf(Node start) {
        return objects(start, this::before, new HashSet<>());
    }

    /** Likewise, the objects that wait for this one. */
    Stream<Node> downstreamOf(Node start) {
        return objects(start, this::after, new HashSet<>());
    }

    /** The nearest object in that direction that passes a test. Searches for one purpose skip what an earlier one ruled out. */
    public Optional<Node> nearest(Node start, boolean upstream, Object purpose, Predicate<Node> test) {
        Set<Node> barren = searchedInVain.computeIfAbsent(purpose, unused -> new HashSet<>());
        Set<Node> seen = new HashSet<>();
        Optional<Node> found = objects(
                        start, node -> barren.contains(node) ? List.of() : upstream ? before(node) : after(node), seen)
                .filter(test)
                .findFirst();
        if (found.isEmpty() && !wasCutShort(start)) {
            barren.addAll(seen);
        }
        return found;
    }

    /** Whether a search from this node has left others out. */
    public boolean wasCutShort(Node start) {
        return cutShort.contains(start);
    }

    private Stream<Node> objects(Node start, Function<Node, List<Node>> next, Set<Node> seen) {
        Deque<Node> waiting = new ArrayDeque<>();
        seen.add(start);
        return Stream.iterate(start, Objects::nonNull, node -> {
                    for (Node neighbour : next.apply(node)) {
                        if (seen.size() >= MOST_NODES && !seen.contains(neighbour)) {
                            cutShort.add(start);
                        } else if (seen.add(neighbour)) {
                            waiting.add(neighbour);
                        }
                    }
                    return waiting.poll();
                })
                .skip(1)
                .filter(Node::isObject);
    }

    private List<Node> before(Node node) {
        return needs.computeIfAbsent(node, this::neededBy);
    }

    private List<Node> after(Node node) {
        return waiters.computeIfAbsent(
                node, unused -> dependentsOf(node).stream().map(Dependent::node).toList());
    }

    private List<Node> neededBy(Node node) {
        ModuleNode site = node.site();
        ModuleNode caller = site.caller();
        List<Node> found = new ArrayList<>();
        site.callee(node.address())
                .ifPresentOrElse(
                        callee -> found.addAll(membersOf(callee)),
                        () -> linksIn(site).from(node.address()).forEach(link -> found.add(targetOf(link, site))));
        if (caller != null) {
            if (node.isCallArguments() || node.kind() == AddressKind.VARIABLE) {
                linksIn(caller).from(site.address()).stream()
                        .filter(link -> entryOf(link).equals(node.address()))
                        .forEach(link -> found.add(targetOf(link, caller)));
            }
            found.add(
                    node.isCallArguments() || inherits(node)
                            ? new Node(caller, node.address())
                            : new Node(site, CALL));
        }
        return found;
    }

    public List<Dependent> dependentsOf(Node node) {
        ModuleNode site = node.site();
        ModuleNode caller = site.caller();
        List<Dependent> found = new ArrayList<>();
        for (ReferenceIndex.Link link : linksIn(site).to(node.address())) {
            if (targetOf(link, site).equals(node)) {
                found.add(waiterOf(link, site));
            }
        }
        if (node.isCallArguments()) {
            membersOf(site).forEach(member -> found.add(new Dependent(member, "", false)));
        }
        if (node.isCallArguments() || node.kind() == AddressKind.PROVIDER) {
            site.module().declarations().keySet().stream()
                    .flatMap(address -> site.callee(address).stream())
                    .map(callee -> new Node(callee, node.address()))
                    .filter(inner -> node.isCallArguments() || inherits(inner))
                    .forEach(inner -> found.add(new Dependent(inner, "", false)));
        }
        if (caller != null && node.kind() != AddressKind.PROVIDER) {
            found.add(new Dependent(new Node(caller, site.address()), "", false));
        }
        if (caller != null && node.kind() == AddressKind.OUTPUT) {
            linksIn(caller).to(site.address()).stream()
                    .filter(link -> targetOf(link, caller).equals(node))
                    .forEach(link -> found.add(waiterOf(link, caller)));
        }
        return found;
    }

    /** All that the module declares. */
    public static List<Node> membersOf(ModuleNode site) {
        return Stream.concat(
                        site.module().declarations().keySet().stream(),
                        site.module().locals().keySet().stream().sorted().map(name -> "local." + name))
                .map(address -> new Node(site, address))
                .toList();
    }

    /** One output of a module needs only what that output needs. */
    private static Node targetOf(ReferenceIndex.Link link, ModuleNode site) {
        String output = "output." + link.member();
        return site.callee(link.target())
                .filter(callee -> callee.module().declarations().containsKey(output))
                .map(callee -> new Node(callee, output))
                .orElse(new Node(site, link.target()));
    }

    private static Dependent waiterOf(ReferenceIndex.Link link, ModuleNode site) {
        Node user = site.callee(link.user())
                .map(callee -> new Node(callee, entryOf(link)))
                .orElse(new Node(site, link.user()));
        return new Dependent(
                user,
                AddressKind.of(link.target()) == AddressKind.MODULE ? "" : link.key(),
                MAY_NAME_ITSELF.contains(link.argument())
                        && user.isObject()
                        && user.kind() != AddressKind.MODULE);
    }

    /** Where an argument of a module call arrives in the module. */
    private static String entryOf(ReferenceIndex.Link link) {
        return CALL_ARGUMENTS.contains(link.argument()) ? CALL : "var." + link.argument();
    }

    /** A module uses its caller's default providers, unless the call hands it others. */
    private boolean inherits(Node node) {
        return node.kind() == AddressKind.PROVIDER
                && linksIn(node.site()).from(node.address()).isEmpty()
                && node.site().chain() instanceof CallChain.Called called
                && called.call().attribute("providers") == null;
    }

    private static ReferenceIndex linksIn(ModuleNode site) {
        return site.module().links().get();
    }
}
