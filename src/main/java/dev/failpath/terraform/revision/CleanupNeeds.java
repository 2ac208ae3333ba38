package dev.failpath.terraform.revision;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what the cleanups of a module need, and will not have when they run. */
public record CleanupNeeds(ModuleAnalysis analysis) {
    /** The verbs after which a path is known to be the step's own work. A file that is appended to may have been there. */
    private static final Set<ObjectUse.Verb> MAKE_WHOLE_PATH =
            Set.of(ObjectUse.Verb.CREATES, ObjectUse.Verb.ENSURES, ObjectUse.Verb.COPIES, ObjectUse.Verb.WRITES);

    /** A credential that a cleanup reads from the state, long after it has expired. */
    public record ExpiredToken(ProvisionerHost cleanup, ValueSource.ObjectAttribute token, Span use) {}

    /**
     * A local file that a cleanup needs, and that only a create-time provisioner has made.
     *
     * @param failure what follows when the command that needs the file fails
     */
    public record MissingFile(ProvisionerHost cleanup, Failure failure, Text path, Invocation maker) {}

    /** A path with {@code self} or {@code each} in it is another path in each resource, which is then its owner. */
    private record LocalPath(String name, String owner) {
        static LocalPath of(MachineObject path, ProvisionerHost host) {
            boolean isOwn = path.name().contains("${self.") || path.name().contains("${each.");
            return new LocalPath(path.name(), isOwn ? host.resource().address() : "");
        }
    }

    public List<ExpiredToken> expiredTokens() {
        ValueSources values = new ValueSources();
        return cleanups()
                .flatMap(cleanup -> expiredTokenIn(cleanup, values).stream())
                .toList();
    }

    private Optional<ExpiredToken> expiredTokenIn(ProvisionerHost cleanup, ValueSources values) {
        for (ModuleNode module : analysis.context().nodes()) {
            for (Attribute argument : cleanup.provisioner().arguments()) {
                for (ValueSource source : values.of(
                        argument.value(), new Node(module, cleanup.resource().address()))) {
                    if (source instanceof ValueSource.ObjectAttribute token
                            && token.expires()
                            && !argument.value().span().contains(token.at())) {
                        return Optional.of(new ExpiredToken(cleanup, token, argument.nameSpan()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The first missing file of each cleanup. */
    public List<MissingFile> missingFiles() {
        if (cleanups().noneMatch(CleanupNeeds::isLocal)) {
            return List.of();
        }
        Map<LocalPath, Invocation> made = madeBy(
                analysis.hosts().stream().filter(host -> !host.provisioner().atDestroy()));
        // One cleanup may fetch what another one needs.
        made.keySet().removeAll(madeBy(cleanups()).keySet());
        return cleanups()
                .filter(CleanupNeeds::isLocal)
                .flatMap(cleanup -> missingFileIn(cleanup, made).stream())
                .toList();
    }

    private Optional<MissingFile> missingFileIn(ProvisionerHost cleanup, Map<LocalPath, Invocation> made) {
        if (made.isEmpty() || FileTests.anyIn(cleanup.trace())) {
            return Optional.empty();
        }
        for (Invocation command : cleanup.trace().commands()) {

            for (ObjectUse use : needsOf(command)) {
                MachineObject path = command.objectOf(use);
                Invocation maker = path.machine().isEmpty() ? made.get(LocalPath.of(path, cleanup)) : null;
                if (maker != null && !isInProject(path)) {

                    return cleanup.trace().failures().stream()
                            .filter(failure -> failure.command().span().equals(command.span()))
                            .filter(failure -> failure.alwaysFailsScript()
                                    || failure.masked().isPresent())
                            .findFirst()
                            .map(failure -> new MissingFile(cleanup, failure, use.name(), maker));
                }
            }
            // A program that the tables lack may make any file.
            if (command.behaviour().effect() == Behaviour.Effect.UNKNOWN) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The paths that a command reads, and its own program if a path names that. */
    private static List<ObjectUse> needsOf(Invocation command) {
        Stream<ObjectUse> program = command.words().stream()
                .limit(1)
                .filter(word -> word.chars().contains("/"))
                .map(word -> new ObjectUse(ObjectUse.Verb.NEEDS, ObjectKind.OfPath.PATH, word, null, false));
        Stream<ObjectUse> read = command.behaviour().objectUses().stream()
                .map(use -> use.verb() == ObjectUse.Verb.COPIES ? use.source() : use)
                .filter(use -> use.verb() == ObjectUse.Verb.NEEDS && use.namesPath());
        // A command that the tables give no path, as `kubectl delete -f a.yaml`, reads the files that it names.
        Stream<ObjectUse> named = command.words().stream()
                .skip(1)
                .filter(word -> command.behaviour().matters()
                        && command.behaviour().effect() != Behaviour.Effect.UNKNOWN
                        && command.behaviour().objectUses().stream().noneMatch(ObjectUse::namesPath)
                        && word.chars().contains("."))
                .map(word -> new ObjectUse(ObjectUse.Verb.NEEDS, ObjectKind.OfPath.PATH, word, null, false));
        return Stream.of(program, read, named).flatMap(uses -> uses).toList();
    }

    private static Map<LocalPath, Invocation> madeBy(Stream<ProvisionerHost> hosts) {
        Map<LocalPath, Invocation> made = new HashMap<>();
        hosts.filter(CleanupNeeds::isLocal).forEach(host -> {
            for (Invocation command : host.trace().commands()) {
                command.behaviour().objectUses().stream()
                        .filter(use -> use.namesPath() && MAKE_WHOLE_PATH.contains(use.verb()) && !use.ofArchive())
                        .map(command::objectOf)
                        .filter(path -> path.machine().isEmpty() && !path.name().startsWith("/dev/"))
                        .forEach(path -> made.putIfAbsent(LocalPath.of(path, host), command));
            }
        });
        return made;
    }

    /** A file that is in the project may be committed, and then every checkout has it. */
    private boolean isInProject(MachineObject path) {
        return analysis.context().nodes().stream()
                .map(module -> analysis.context().scopes().of(module.chain()).files())
                .anyMatch(files ->
                        files.resolve(path.name()).flatMap(files.tree()::locate).isPresent());
    }

    private Stream<ProvisionerHost> cleanups() {
        return analysis.hosts().stream().filter(host -> host.provisioner().atDestroy());
    }

    private static boolean isLocal(ProvisionerHost host) {
        return host.provisioner().type().equals(Provisioner.LOCAL_EXEC);
    }
}
