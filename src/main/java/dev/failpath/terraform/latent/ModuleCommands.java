package dev.failpath.terraform.latent;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Glob;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.source.Lazy;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.BootArguments;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what the commands of a whole module may have done to a path. Their order is not followed, so this errs toward "may". */
final class ModuleCommands {

    private final ModuleAnalysis analysis;
    private final boolean isForPrograms;
    private final Supplier<List<String>> configuration = new Lazy<>(this::findConfiguration);
    private final Supplier<Set<String>> permissionOperands = new Lazy<>(this::findPermissionOperands);
    private final Supplier<Set<String>> filledFolders = new Lazy<>(this::findFilledFolders);
    private final Supplier<Map<String, List<Mention>>> mentions = new Lazy<>(this::findMentions);

    /** A command that changes something, and has a word with the name in it. */
    record Mention(ProvisionerHost host, Invocation command) {}

    private record BootSearch() implements DependencyGraph.Search {}

    private record StepSearch() implements DependencyGraph.Search {}

    private record ForeignStepSearch(ModuleNode own) implements DependencyGraph.Search {}

    ModuleCommands(ModuleAnalysis analysis) {
        this(analysis, false);
    }

    /** With {@code isForPrograms}, a block such as {@code data "external"} is a user of the files that it names, and not their source. */
    ModuleCommands(ModuleAnalysis analysis, boolean isForPrograms) {
        this.analysis = analysis;
        this.isForPrograms = isForPrograms;
    }

    /** Whether some {@code chmod} or {@code chown} may reach one of the paths: by its name, a folder around it, or a pattern. */
    boolean maySetPermissionsOf(List<String> paths) {
        return permissionOperands.get().stream()
                .anyMatch(operand -> paths.stream()
                        .anyMatch(path -> PosixPaths.isWithin(path, operand)
                                || operand.equals(".")
                                || Glob.matches(
                                        PosixPaths.baseName(operand).replaceAll("\\$\\{[^}]*}", "*"),
                                        PosixPaths.baseName(path))
                                || Glob.matches(operand.replaceAll("\\$\\{[^}]*}", "*") + "/*", path)));
    }

    private Set<String> findPermissionOperands() {
        return analysis.hosts().stream()
                .flatMap(host -> host.trace().commands().stream())
                .filter(command -> command.behaviour().has(Trait.SETS_PERMISSIONS))
                .flatMap(command -> command.words().stream()
                        .skip(1)
                        .filter(word -> !word.chars().startsWith("-"))
                        .skip(1)
                        .map(word -> command.pathOf(word).name()))
                .collect(Collectors.toSet());
    }

    /** Whether a clone or an archive brings contents, whose names are not known, into the folder or one around it. */
    boolean mayBeUnpacked(String folder) {
        return filledFolders.get().stream().anyMatch(filled -> PosixPaths.isWithin(folder, filled));
    }

    private Set<String> findFilledFolders() {
        return analysis.hosts().stream()
                .filter(ProvisionerHost::runsOverConnection)
                .flatMap(host -> host.trace().commands().stream())
                .flatMap(command -> Stream.concat(
                                command.behaviour().objectUses().stream()
                                        .filter(use -> use.verb() == ObjectUse.Verb.FILLS),
                                command.behaviour().prerequisites().provides().stream()
                                        .filter(use -> use.kind() == ObjectKind.OfPath.CONTENTS))
                        .map(use -> command.objectOf(use).name()))
                .collect(Collectors.toSet());
    }

    /** Returns the commands that may make a file or a folder of this name. */
    List<Mention> mentionsOf(String name) {
        return mentions.get().getOrDefault(name, List.of());
    }

    private Map<String, List<Mention>> findMentions() {
        Map<String, List<Mention>> byName = new HashMap<>();
        for (ProvisionerHost host : analysis.hosts()) {
            Set<Span> runs = host.trace().hazards(Hazard.FileRun.class).stream()
                    .map(run -> run.location().span())
                    .collect(Collectors.toSet());
            for (Invocation command : host.trace().commands()) {
                if (command.behaviour().effect().doesWork()
                        && (!command.behaviour().has(Trait.SETS_PERMISSIONS)
                                || !command.behaviour().has(Trait.ROUTINE))) {
                    command.words().stream()
                            .skip(runs.contains(command.span()) ? 1 : 0)
                            .flatMap(word -> Stream.of(word.show().split("[/=:{},\\s]")))
                            .distinct()
                            .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                                    .add(new Mention(host, command)));
                }
            }
        }
        return byName;
    }

    /** Whether any step comes before the host: one of its own resource, or one of a resource that it depends on. */
    boolean hasEarlierStep(ProvisionerHost host, String type) {
        return host.resource().provisioners().stream()
                        .anyMatch(other -> other.type().equals(type)
                                && other.index() != host.provisioner().index()
                                && (other.index() < host.provisioner().index()
                                        || host.provisioner().atDestroy()))
                || isUpstream(
                        host,
                        node -> new StepSearch(),
                        (own, node) -> node.kind() == AddressKind.MODULE
                                || node.type().equals("data.external")
                                || hasProvisioners(node));
    }

    /** Whether the host depends on a step whose commands are not among this module's. */
    boolean followsForeignStep(ProvisionerHost host) {
        return isUpstream(
                host,
                ForeignStepSearch::new,
                (own, node) ->
                        node.kind() == AddressKind.MODULE || (!node.moduleNode().equals(own) && hasProvisioners(node)));
    }

    /** Whether the host's resource, or a machine that it depends on, is given a script for its first boot. */
    boolean hasBootScript(ProvisionerHost host) {
        BootArguments boot = analysis.module().scriptBlocks().boot();
        return boot.setsUpMachine(host.resource())
                || isUpstream(
                        host,
                        node -> new BootSearch(),
                        (own, node) ->
                                node.resource().filter(boot::setsUpMachine).isPresent());
    }

    private static boolean hasProvisioners(DependencyGraph.Node node) {
        return node.resource()
                .filter(resource -> !resource.provisioners().isEmpty())
                .isPresent();
    }

    private boolean isUpstream(
            ProvisionerHost host,
            Function<ModuleNode, DependencyGraph.Search> search,
            BiPredicate<ModuleNode, DependencyGraph.Node> test) {
        return host.resource().isRemoved()
                || analysis.context().nodes().stream()
                        .anyMatch(own -> analysis.context()
                                .graph()
                                .nearest(
                                        new DependencyGraph.Node(
                                                own, host.resource().address()),
                                        true,
                                        search.apply(own),
                                        node -> test.test(own, node))
                                .isPresent());
    }

    /** Whether a local or a block without provisioners, anywhere in the tree of modules, has the name in its text. */
    boolean isNamedInConfiguration(String name) {
        return configuration.get().stream().anyMatch(value -> value.contains(name));
    }

    private List<String> findConfiguration() {
        Map<Path, ModuleConfig> modules = new LinkedHashMap<>();
        Deque<ModuleNode> waiting = new ArrayDeque<>(analysis.context().nodes());
        for (ModuleNode node = waiting.poll(); node != null; node = waiting.poll()) {
            ModuleNode own = node;
            if (modules.putIfAbsent(own.module().folder(), own.module()) == null) {
                own.module()
                        .declarations()
                        .keySet()
                        .forEach(address -> own.callee(address).ifPresent(waiting::add));
            }
            Optional.ofNullable(own.caller())
                    .filter(caller -> !modules.containsKey(caller.module().folder()))
                    .ifPresent(waiting::add);
        }
        Set<Span> commandLines = modules.values().stream()
                .filter(module -> isForPrograms)
                .flatMap(module -> ProgramBlock.allIn(module).stream())
                .flatMap(block -> block.commandLine().stream())
                .map(argument -> argument.value().span())
                .collect(Collectors.toSet());
        return modules.values().stream()
                .flatMap(module -> Stream.concat(
                        module.locals().values().stream(),
                        module.declarations().values().stream()
                                .filter(body -> body.blocks("provisioner").isEmpty())
                                .flatMap(body -> body.attributes().stream())
                                .map(Attribute::value)))
                .filter(value -> !commandLines.contains(value.span()))
                .map(value -> value.span().text())
                .toList();
    }
}
