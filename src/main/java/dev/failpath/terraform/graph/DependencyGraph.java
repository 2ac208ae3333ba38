package dev.failpath.terraform.graph;

import dev.failpath.source.Limit;
import dev.failpath.terraform.config.AddressKind;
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
 * provisioners, and through the inputs and outputs of local and installed modules. Edges are found on demand, in either direction.
 */
public final class DependencyGraph {
    /**
     * The made-up address, within a called module, of the call's own {@code depends_on}, {@code count} and {@code
     * for_each}.
     */
    private static final String CALL_ARGUMENTS_ADDRESS = "call";

    private static final Set<String> CALL_META_ARGUMENTS = Set.of("depends_on", "count", "for_each");
    private static final Set<String> MAY_NAME_ITSELF = Set.of("provisioner", "connection", "depends_on");

    private static final int MOST_NODES = 50_000;

    public static final Limit TOO_MANY = new Limit(
            "the search for what runs before and after it passed the limit of " + MOST_NODES + " objects and values",
            "Uploads, new services and `create_before_destroy` beyond those were not seen. Depend on single resources or outputs, and not on whole modules.",
            Limit.Kind.VALUE);

    private final Map<Node, List<Node>> dependencies = new HashMap<>();
    private final Map<Node, List<Node>> dependents = new HashMap<>();
    private final Map<Search, Set<Node>> withoutMatch = new HashMap<>();
    private final Set<Node> truncated = new HashSet<>();

    /** A resource, a data source, a named value or a module call. A call stands for everything in the called module. */
    public record Node(ModuleNode moduleNode, String address) {
        /** A resource's type, or the source of a module that is neither local nor installed. */
        public String type() {
            return kind() == AddressKind.MODULE
                    ? moduleNode.module().sourceOf(address)
                    : address.substring(0, address.lastIndexOf('.'));
        }

        /** The address from the root module, without instance keys. */
        public String path() {
            return moduleNode.prefix() + address;
        }

        public AddressKind kind() {
            return AddressKind.of(address);
        }

        /** Whether this is the node for the {@code depends_on}, {@code count} and {@code for_each} of its module's call. */
        private boolean isCallArguments() {
            return address.equals(CALL_ARGUMENTS_ADDRESS);
        }

        public Optional<Resource> resource() {
            return linksIn(moduleNode).resourceAt(address);
        }

        /** Whether the node is a resource, a data source, or a module that is neither local nor installed. */
        public boolean isObject() {
            return switch (kind()) {
                case RESOURCE -> !isCallArguments();
                case DATA, EPHEMERAL -> true;
                case MODULE -> moduleNode.calleeFolder(address).isEmpty();
                case ACTION, VARIABLE, LOCAL, OUTPUT, PROVIDER -> false;
            };
        }

        public boolean isManaged() {
            return isObject() && kind() != AddressKind.DATA && kind() != AddressKind.EPHEMERAL;
        }
    }

    /**
     * A node that depends on another: on the instance with this literal key or, if the key is empty, on all instances.
     *
     * @param mayBeItself the reference is in a place where Terraform lets a resource name itself
     */
    public record Dependent(Node node, String key, boolean mayBeItself) {}

    /**
     * Identifies what a call of {@link #nearest} looks for. Each caller declares a record that holds whatever its test
     * depends on, so that equal searches have the same direction and accept the same nodes.
     */
    public interface Search {}

    /**
     * The objects that {@code start} depends on, nearest first. The graph is walked only as far as the stream is read.
     */
    public Stream<Node> upstreamOf(Node start) {
        return objects(start, this::directDependencies, new HashSet<>());
    }

    /**
     * The objects that depend on {@code start}, nearest first. The graph is walked only as far as the stream is read.
     */
    Stream<Node> downstreamOf(Node start) {
        return objects(start, this::directDependents, new HashSet<>());
    }

    /**
     * The nearest object upstream or downstream that passes a test. A search skips the nodes that an earlier, equal
     * search has ruled out.
     */
    public Optional<Node> nearest(Node start, boolean upstream, Search search, Predicate<Node> test) {
        Set<Node> ruledOut = withoutMatch.computeIfAbsent(search, unused -> new HashSet<>());
        Set<Node> seen = new HashSet<>();
        Optional<Node> found = objects(
                        start,
                        node -> ruledOut.contains(node)
                                ? List.of()
                                : upstream ? directDependencies(node) : directDependents(node),
                        seen)
                .filter(test)
                .findFirst();
        if (found.isEmpty() && !wasCutShort(start)) {
            ruledOut.addAll(seen);
        }
        return found;
    }

    /** Whether a search from this node stopped at the limit {@link #TOO_MANY}. */
    public boolean wasCutShort(Node start) {
        return truncated.contains(start);
    }

    private Stream<Node> objects(Node start, Function<Node, List<Node>> next, Set<Node> seen) {
        Deque<Node> queue = new ArrayDeque<>();
        seen.add(start);
        return Stream.iterate(start, Objects::nonNull, node -> {
                    for (Node neighbour : next.apply(node)) {
                        if (seen.size() >= MOST_NODES && !seen.contains(neighbour)) {
                            truncated.add(start);
                        } else if (seen.add(neighbour)) {
                            queue.add(neighbour);
                        }
                    }
                    return queue.poll();
                })
                .skip(1)
                .filter(Node::isObject);
    }

    List<Node> directDependencies(Node node) {
        return dependencies.computeIfAbsent(node, this::findDependencies);
    }

    private List<Node> directDependents(Node node) {
        return dependents.computeIfAbsent(
                node, unused -> dependentsOf(node).stream().map(Dependent::node).toList());
    }

    private List<Node> findDependencies(Node node) {
        ModuleNode moduleNode = node.moduleNode();
        ModuleNode caller = moduleNode.caller();
        List<Node> found = new ArrayList<>();
        moduleNode
                .callee(node.address())
                .ifPresentOrElse(
                        callee -> found.addAll(membersOf(callee)),
                        () -> linksIn(moduleNode)
                                .from(node.address())
                                .forEach(link -> found.add(targetOf(link, moduleNode))));
        if (caller != null) {
            if (node.isCallArguments() || node.kind() == AddressKind.VARIABLE) {
                linksIn(caller).from(moduleNode.address()).stream()
                        .filter(link -> entryOf(link).equals(node.address()))
                        .forEach(link -> found.add(targetOf(link, caller)));
            }
            found.add(
                    node.isCallArguments() || inherits(node)
                            ? new Node(caller, node.address())
                            : new Node(moduleNode, CALL_ARGUMENTS_ADDRESS));
        }
        return found;
    }

    public List<Dependent> dependentsOf(Node node) {
        ModuleNode moduleNode = node.moduleNode();
        ModuleNode caller = moduleNode.caller();
        List<Dependent> found = new ArrayList<>();
        for (ReferenceIndex.Link link : linksIn(moduleNode).to(node.address())) {
            if (targetOf(link, moduleNode).equals(node)) {
                found.add(dependentOf(link, moduleNode));
            }
        }
        if (node.isCallArguments()) {
            membersOf(moduleNode).forEach(member -> found.add(new Dependent(member, "", false)));
        }
        if (node.isCallArguments() || node.kind() == AddressKind.PROVIDER) {
            moduleNode.module().declarations().keySet().stream()
                    .flatMap(address -> moduleNode.callee(address).stream())
                    .map(callee -> new Node(callee, node.address()))
                    .filter(inner -> node.isCallArguments() || inherits(inner))
                    .forEach(inner -> found.add(new Dependent(inner, "", false)));
        }
        if (caller != null && node.kind() != AddressKind.PROVIDER) {
            found.add(new Dependent(new Node(caller, moduleNode.address()), "", false));
        }
        if (caller != null && node.kind() == AddressKind.OUTPUT) {
            linksIn(caller).to(moduleNode.address()).stream()
                    .filter(link -> targetOf(link, caller).equals(node))
                    .forEach(link -> found.add(dependentOf(link, caller)));
        }
        return found;
    }

    /** A node for each declaration and each local of a module. */
    public static List<Node> membersOf(ModuleNode moduleNode) {
        return Stream.concat(
                        moduleNode.module().declarations().keySet().stream(),
                        moduleNode.module().locals().keySet().stream().sorted().map(name -> "local." + name))
                .map(address -> new Node(moduleNode, address))
                .toList();
    }

    /**
     * The node that a reference leads to. For {@code module.app.ip} that is the one output, and not the whole module.
     */
    private static Node targetOf(ReferenceIndex.Link link, ModuleNode moduleNode) {
        String output = "output." + link.member();
        return moduleNode
                .callee(link.target())
                .filter(callee -> callee.module().declarations().containsKey(output))
                .map(callee -> new Node(callee, output))
                .orElse(new Node(moduleNode, link.target()));
    }

    private static Dependent dependentOf(ReferenceIndex.Link link, ModuleNode moduleNode) {
        Node referrer = moduleNode
                .callee(link.referrer())
                .map(callee -> new Node(callee, entryOf(link)))
                .orElse(new Node(moduleNode, link.referrer()));
        return new Dependent(
                referrer,
                AddressKind.of(link.target()) == AddressKind.MODULE ? "" : link.key(),
                MAY_NAME_ITSELF.contains(link.argument())
                        && referrer.isObject()
                        && referrer.kind() != AddressKind.MODULE);
    }

    /** The address in the called module that receives an argument of the call. */
    private static String entryOf(ReferenceIndex.Link link) {
        return CALL_META_ARGUMENTS.contains(link.argument()) ? CALL_ARGUMENTS_ADDRESS : "var." + link.argument();
    }

    /**
     * Whether the node is a provider that its module inherits. A module uses its caller's default providers, unless the
     * call passes {@code providers}.
     */
    private boolean inherits(Node node) {
        return node.kind() == AddressKind.PROVIDER
                && linksIn(node.moduleNode()).from(node.address()).isEmpty()
                && node.moduleNode().chain() instanceof CallChain.Called called
                && called.call().attribute("providers") == null;
    }

    private static ReferenceIndex linksIn(ModuleNode moduleNode) {
        return moduleNode.module().references().get();
    }
}
