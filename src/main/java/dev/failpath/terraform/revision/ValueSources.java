package dev.failpath.terraform.revision;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a value back to its sources: through locals, module inputs and outputs, {@code for_each}, and what a
 * {@code null_resource} or {@code terraform_data} stores. Unlike the dependency graph it keeps members apart, so that
 * {@code local.web.ip} does not lead to what {@code local.web.name} is made of.
 */
public final class ValueSources {
    /** A value with more sources than this counts as {@link ValueSource.Anything}, which keeps the cost linear. */
    static final int MOST_SOURCES = 200;

    static final Set<ValueSource> ANYTHING = Set.of(new ValueSource.Anything());

    private static final int DEEPEST = 100;
    private static final int LONGEST_SELECTION = 6;
    private static final int MOST_SELECTIONS = 200_000;

    /** In a selection, any element of a collection. */
    private static final String ELEMENT = "[*]";

    /** In a selection, the keys of a collection. */
    private static final String KEYS = "[key]";

    /** The functions whose result has the members of their arguments. */
    private static final Set<String> KEEP_MEMBERS =
            Set.of("merge", "try", "coalesce", "concat", "tomap", "tolist", "sensitive", "nonsensitive");

    private final Map<Selected, Set<ValueSource>> known = new HashMap<>();
    private final Map<ModuleNode, ModuleScope> scopes = new HashMap<>();
    private int depth;

    /** Where an expression is written: its module, the block that gives it {@code self} and {@code each}, and its loops. */
    private record Place(ModuleNode module, String address, Map<String, Binding> loopVariables) {
        Place(ModuleNode module, String address) {
            this(module, address, Map.of());
        }
    }

    private record Binding(Expr collection, Place place, String part) {}

    /** A part of an expression's value: the selection of {@code x.a[0].b} in {@code x} is {@code a}, any element, {@code b}. */
    private record Selected(ModuleNode module, Span expression, List<String> selection) {}

    /** The sources of an expression that is written in the given block, in written order. */
    Set<ValueSource> of(@Nullable Expr expression, Node block) {
        return follow(expression, new Place(block.moduleNode(), block.address()), List.of());
    }

    /** The sources of the keys of a block's instances. A new key is a new instance. */
    Set<ValueSource> ofInstanceKeys(Node block) {
        return follow(argument(block, "for_each"), new Place(block.moduleNode(), ""), List.of(KEYS));
    }

    /** The path in the project that an expression names, whether or not a file is there. */
    Optional<Path> pathOf(Expr expression, ModuleNode module) {
        ModuleScope scope = scopeOf(module);
        return Evaluator.evaluate(expression, InstanceScope.symbolic(scope)) instanceof Value.Str path
                ? scope.files()
                        .resolve(PosixPaths.stripWorkingFolder(path.text().show()))
                        .filter(file -> !file.toString().contains("${"))
                : Optional.empty();
    }

    /** One scope for all the instances of a module. */
    ModuleScope scopeOf(ModuleNode module) {
        ModuleScope scope = scopes.get(module);
        if (scope == null) {
            ModuleNode caller = module.caller();
            scope = caller != null && module.chain() instanceof CallChain.Called called
                    ? ModuleScope.calledBy(InstanceScope.symbolic(scopeOf(caller)), called)
                    : ModuleScope.of(module.chain(), Assumption.NONE, path -> {})
                            .get(0);
            scopes.put(module, scope);
        }
        return scope;
    }

    static @Nullable Body bodyOf(Node block) {
        return block.moduleNode().module().declarations().get(block.address());
    }

    private static @Nullable Expr argument(Node block, String name) {
        Body body = bodyOf(block);
        return body == null ? null : body.value(name);
    }

    private Set<ValueSource> follow(@Nullable Expr expression, Place place, List<String> selection) {
        if (expression == null) {
            return Set.of();
        }
        Selected key = new Selected(place.module(), expression.span(), selection);
        Set<ValueSource> found = known.get(key);
        if (found != null || depth >= DEEPEST || known.size() >= MOST_SELECTIONS) {
            return found != null ? found : ANYTHING;
        }
        // A value that is defined by way of itself finds this entry.
        known.put(key, ANYTHING);
        depth++;
        Set<ValueSource> sources = new LinkedHashSet<>();
        collect(expression, place, selection, sources);
        depth--;
        found = sources.size() > MOST_SOURCES ? ANYTHING : sources;
        known.put(key, found);
        return found;
    }

    private void collect(Expr expression, Place place, List<String> selection, Set<ValueSource> into) {
        if (expression instanceof Expr.Variable name) {
            into.addAll(named(name, name.span(), place, selection));
        } else if (expression instanceof Expr.Traversal traversal) {
            List<String> longer = join(
                    traversal.traversers().stream().map(ValueSources::stepOf).toList(), selection);
            if (traversal.base() instanceof Expr.Variable name) {
                into.addAll(named(name, traversal.span(), place, longer));
            } else {
                collect(traversal.base(), place, longer, into);
            }
        } else if (expression instanceof Expr.Call call) {
            collectCall(call, place, selection, into);
        } else if (expression instanceof Expr.Conditional choice) {
            collect(choice.whenTrue(), place, selection, into);
            collect(choice.whenFalse(), place, selection, into);
        } else if (expression instanceof Expr.Interpolation interpolation) {
            collect(interpolation.value(), place, selection, into);
        } else if (expression instanceof Expr.Template template) {
            List<String> kept = template.parts().size() == 1 ? selection : List.of();
            template.parts().forEach(part -> collect(part, place, kept, into));
        } else if (expression instanceof Expr.Tuple tuple) {
            tuple.items().forEach(item -> collect(item, place, rest(selection), into));
        } else if (expression instanceof Expr.ObjectLiteral object) {
            object.entries().forEach(entry -> collectEntry(entry, place, selection, into));
        } else if (expression instanceof Expr.For loop) {
            Expr key = loop.key();
            Expr part = key != null && first(selection).equals(KEYS) ? key : loop.value();
            collect(part, inside(loop.loop(), place), rest(selection), into);
            if (key != null && selection.isEmpty()) {
                collect(key, inside(loop.loop(), place), selection, into);
            }
        } else if (expression instanceof Expr.Repetition repetition) {
            collect(repetition.body(), inside(repetition.loop(), place), List.of(), into);
        } else if (expression instanceof Expr.Binary binary) {
            collect(binary.left(), place, List.of(), into);
            collect(binary.right(), place, List.of(), into);
        } else if (expression instanceof Expr.Unary unary) {
            collect(unary.operand(), place, List.of(), into);
        }
    }

    private void collectEntry(Expr.Entry entry, Place place, List<String> selection, Set<ValueSource> into) {
        String wanted = first(selection);
        if (wanted.equals(KEYS)) {
            collect(entry.key(), place, List.of(), into);
        } else if (wanted.isEmpty()
                || wanted.equals(ELEMENT)
                || !(entry.key() instanceof Expr.StringLiteral key)
                || key.text().chars().equals(wanted)) {
            collect(entry.value(), place, rest(selection), into);
        }
    }

    private void collectCall(Expr.Call call, Place place, List<String> selection, Set<ValueSource> into) {
        String function = call.function();
        List<Expr> arguments = call.arguments();
        if (arguments.isEmpty()) {
            into.addAll(Evaluator.varies(call, scopeOf(place.module())) ? ANYTHING : Set.of());
        } else if (function.startsWith("file") || function.equals("templatefile")) {
            into.add(new ValueSource.FileRead(
                    pathOf(arguments.get(0), place.module()).orElse(null)));
            arguments.forEach(argument -> collect(argument, place, List.of(), into));
        } else if ((function.equals("lookup") || function.equals("element")) && arguments.size() > 1) {
            collect(
                    arguments.get(0),
                    place,
                    join(List.of(stepOf(new Expr.Index(arguments.get(1), false))), selection),
                    into);
            arguments.stream().skip(2).forEach(fallback -> collect(fallback, place, selection, into));
        } else if (!function.equals("length")) {
            List<String> kept = KEEP_MEMBERS.contains(function) && !call.expandsLast() ? selection : List.of();
            arguments.forEach(argument -> collect(argument, place, kept, into));
        }
    }

    /** The sources of a part of a name's value. For {@code var.a.b} the name is {@code var}, and the selection has the rest. */
    private Set<ValueSource> named(Expr.Variable name, Span at, Place place, List<String> selection) {
        ModuleNode module = place.module();
        Binding bound = place.loopVariables().get(name.name());
        if (bound != null) {
            return follow(bound.collection(), bound.place(), join(List.of(bound.part()), selection));
        }
        String address = name.name() + "." + first(selection);
        List<String> rest = rest(selection);
        return switch (name.name()) {
            case "local" -> follow(module.module().locals().get(first(selection)), new Place(module, ""), rest);
            case "var" -> variable(new Node(module, address), first(selection), rest);
            case "each" ->
                follow(
                        argument(new Node(module, place.address()), "for_each"),
                        new Place(module, ""),
                        join(List.of(first(selection).equals("key") ? KEYS : ELEMENT), rest));
            case "self" -> attribute(new Node(module, place.address()), selection, at);
            case "data", "ephemeral" -> object(new Node(module, address + "." + first(rest)), rest(rest), at);
            default -> object(new Node(module, address), rest, at);
        };
    }

    private Set<ValueSource> variable(Node variable, String name, List<String> selection) {
        ModuleNode module = variable.moduleNode();
        ModuleNode caller = module.caller();
        Expr passed = caller == null ? null : argument(new Node(caller, module.address()), name);
        return caller == null || passed == null
                ? Set.of(new ValueSource.InputVariable(variable))
                : follow(passed, new Place(caller, module.address()), selection);
    }

    private Set<ValueSource> object(Node object, List<String> selection, Span at) {
        Body body = bodyOf(object);
        if (body == null || first(selection).equals(KEYS)) {
            return ofInstanceKeys(object);
        }
        List<String> inInstance = InstanceScope.isRepeated(body) ? rest(selection) : selection;
        return object.moduleNode()
                .callee(object.address())
                .map(callee -> outputs(callee, inInstance))
                .orElseGet(() -> attribute(object, inInstance, at));
    }

    private Set<ValueSource> outputs(ModuleNode module, List<String> selection) {
        String name = first(selection);
        Stream<String> outputs = name.isEmpty() || name.equals(ELEMENT)
                ? module.module().declarations().keySet().stream()
                        .filter(address -> AddressKind.of(address) == AddressKind.OUTPUT)
                : Stream.of("output." + name);
        Set<ValueSource> sources = new LinkedHashSet<>();
        outputs.forEach(output -> sources.addAll(
                follow(argument(new Node(module, output), "value"), new Place(module, ""), rest(selection))));
        return sources;
    }

    private Set<ValueSource> attribute(Node object, List<String> selection, Span at) {
        String name = first(selection);
        Expr stored = object.resource()
                        .filter(resource -> Resource.isProvisionerContainer(resource.type()))
                        .isPresent()
                ? argument(object, name.equals("output") ? "input" : name)
                : null;
        return stored != null
                ? follow(stored, new Place(object.moduleNode(), object.address()), rest(selection))
                : bodyOf(object) == null
                        ? Set.of()
                        : Set.of(new ValueSource.ObjectAttribute(object, name.startsWith("[") ? "" : name, at));
    }

    private static Place inside(Expr.Loop loop, Place outer) {
        Map<String, Binding> variables = new HashMap<>(outer.loopVariables());
        variables.put(loop.valueName(), new Binding(loop.collection(), outer, ELEMENT));
        if (loop.keyName() != null) {
            variables.put(loop.keyName(), new Binding(loop.collection(), outer, KEYS));
        }
        return new Place(outer.module(), outer.address(), variables);
    }

    private static String stepOf(Expr.Traverser traverser) {
        if (traverser instanceof Expr.Member member) {
            return member.name();
        }
        return traverser instanceof Expr.Index index && index.key() instanceof Expr.StringLiteral key
                ? key.text().chars()
                : ELEMENT;
    }

    /** A selection that is cut short selects more, and so loses no source. */
    private static List<String> join(List<String> start, List<String> end) {
        return Stream.concat(start.stream(), end.stream())
                .limit(LONGEST_SELECTION)
                .toList();
    }

    private static String first(List<String> selection) {
        return selection.isEmpty() ? "" : selection.get(0);
    }

    private static List<String> rest(List<String> selection) {
        return selection.isEmpty() ? selection : selection.subList(1, selection.size());
    }
}
