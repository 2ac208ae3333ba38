package dev.failpath.terraform.order;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.scope.LocalFile;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the local files that the arguments of a block name, and that its calls of functions such as {@code file} read. */
final class ArgumentAccesses {
    private static final Set<String> READING_FUNCTIONS = Set.of(
            "file",
            "filebase64",
            "filebase64sha256",
            "filebase64sha512",
            "filemd5",
            "filesha1",
            "filesha256",
            "filesha512",
            "templatefile");
    private static final Set<String> STEP_BLOCKS = Set.of("provisioner", "connection");
    private static final Set<String> META_ARGUMENTS = Set.of("count", "for_each", "depends_on");
    private static final Set<String> KNOWN_AT_PLAN = Set.of("path", "var", "count", "each", "terraform");

    private final ModuleConfig module;
    private final String address;
    private final Block block;
    private final List<Expr> written;
    private final List<Expr> read;
    private final Map<Expr.Call, Boolean> callsInStep = new LinkedHashMap<>();

    private ArgumentAccesses(ModuleConfig module, String address, Block block) {
        String type = ResourceAttributes.typeOf(address);
        this.module = module;
        this.address = address;
        this.block = block;
        this.written = FileArguments.writtenBy(type, block.body());
        this.read = FileArguments.readBy(type, block.body());
        addCalls(block.body(), false);
    }

    /** The declarations and locals of a module that name a file. */
    static List<ArgumentAccesses> allIn(ModuleConfig module) {
        return blocksOf(module).entrySet().stream()
                .map(block -> new ArgumentAccesses(module, block.getKey(), block.getValue()))
                .filter(block -> !block.written.isEmpty() || !block.read.isEmpty() || !block.callsInStep.isEmpty())
                .toList();
    }

    String address() {
        return address;
    }

    Block block() {
        return block;
    }

    List<FileAccess> of(BlockInstance instance) {
        List<FileAccess> accesses = new ArrayList<>();
        FileAccess.Kind reading = FileArguments.filtersFolder(instance.type(), block.body())
                ? FileAccess.Kind.READ
                : FileAccess.Kind.READ_TREE;
        read.forEach(path -> access(reading, path, path.span(), instance).ifPresent(accesses::add));
        callsInStep.forEach((call, isInStep) -> {
            Expr path = call.arguments().get(0);
            // Terraform validates a step before it has any variable, and otherwise evaluates it only when it runs.
            boolean isAtPlan =
                    readsOnly(path, isInStep ? "path"::equals : ArgumentAccesses::isKnownAtPlan, new HashSet<>());
            access(isAtPlan ? FileAccess.Kind.READ_AT_PLAN : FileAccess.Kind.READ, path, call.span(), instance)
                    .filter(access ->
                            !isAtPlan || access.name().holes().stream().noneMatch(ArgumentAccesses::mayBeComputed))
                    .ifPresent(accesses::add);
        });
        written.forEach(path ->
                access(FileAccess.Kind.WRITE, path, path.span(), instance).ifPresent(accesses::add));
        return accesses;
    }

    private Optional<FileAccess> access(FileAccess.Kind kind, Expr expression, Span at, BlockInstance instance) {
        return Optional.ofNullable(instance.textOf(expression))
                .flatMap(path -> FileId.local(path, instance)
                        .map(file -> new FileAccess(
                                kind,
                                file,
                                path,
                                at,
                                instance,
                                null,
                                kind.makes() ? contentOf(instance) : Identity.NONE)));
    }

    /** What a provider writes follows from all the block's other arguments. */
    private Identity contentOf(BlockInstance instance) {
        return Identity.ofContent(valuesIn(block.body(), instance).toList(), instance);
    }

    private Stream<Text> valuesIn(Body part, BlockInstance instance) {
        return Stream.concat(
                part.attributes().stream()
                        .filter(argument ->
                                !META_ARGUMENTS.contains(argument.name()) && !written.contains(argument.value()))
                        .sorted(Comparator.comparing(Attribute::name))
                        .flatMap(argument -> Stream.ofNullable(instance.textOf(argument.value()))),
                part.blocks().stream()
                        .filter(block -> !STEP_BLOCKS.contains(block.type()))
                        .flatMap(block -> valuesIn(block.body(), instance)));
    }

    /** A {@code dynamic} block may have no elements, and a cleanup runs long after every creation. */
    private void addCalls(Body part, boolean isInStep) {
        for (Attribute argument : part.attributes()) {
            Reference.unguardedCallsIn(argument.value()).stream()
                    .filter(call -> READING_FUNCTIONS.contains(call.function())
                            && !call.arguments().isEmpty())
                    .forEach(call -> callsInStep.put(call, isInStep));
        }
        for (Block block : part.blocks()) {
            if (!block.type().equals("dynamic") && !new Provisioner("", 0, block).atDestroy()) {
                addCalls(block.body(), isInStep || STEP_BLOCKS.contains(block.type()));
            }
        }
    }

    /** Whether the root of every reference in the path, and in the locals that it uses, passes the test. */
    private boolean readsOnly(Expr path, Predicate<String> isKnown, Set<String> visitedLocals) {
        return Reference.in(path).stream().allMatch(reference -> {
            Expr local = reference.root().equals("local") ? module.locals().get(reference.member()) : null;
            return local != null
                    ? !visitedLocals.add(reference.member()) || readsOnly(local, isKnown, visitedLocals)
                    : isKnown.test(reference.root());
        });
    }

    private static boolean mayBeComputed(Hole hole) {
        return UnknownCause.firstIn(List.of(hole))
                .filter(cause -> cause.kind() != UnknownCause.Kind.UNSET_VARIABLE)
                .isPresent();
    }

    /** A path that is read from a resource may be unknown until the apply. That of a {@code local_file} is not. */
    private static boolean isKnownAtPlan(String root) {
        return KNOWN_AT_PLAN.contains(root) || LocalFile.isResource(root);
    }

    /** The declarations by address, after overrides. Each local stands as a block with one argument. */
    private static Map<String, Block> blocksOf(ModuleConfig module) {
        Map<String, Block> blocks = new LinkedHashMap<>();
        for (Block block : module.topLevel()) {
            String address =
                    (block.type().equals("resource") ? "" : block.type() + ".") + String.join(".", block.labels());
            Body body = module.declarations().get(address);
            if (body != null) {
                blocks.putIfAbsent(
                        address, new Block(block.type(), block.labels(), block.header(), body, block.span()));
            }
        }
        new TreeMap<>(module.locals()).forEach((name, value) -> {
            Span at = value.span();
            blocks.put(
                    "local." + name,
                    new Block(
                            "locals",
                            List.of(),
                            at,
                            new Body(List.of(new Attribute("value", at, value)), List.of()),
                            at));
        });
        return blocks;
    }
}
