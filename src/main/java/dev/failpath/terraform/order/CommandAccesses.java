package dev.failpath.terraform.order;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.Delegation;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the files that the commands of one step use on the step's own machine.
 *
 * @param folder the folder that the step starts in
 */
record CommandAccesses(BlockInstance instance, Provisioner provisioner, Machine machine, Text folder) {

    /** Whether the command writes any file, so that its module may have a race. */
    static boolean writesFile(Invocation command) {
        return command.behaviour().objectUses().stream()
                .anyMatch(use ->
                        kindOf(use, command).filter(FileAccess.Kind::makes).isPresent());
    }

    /** The command's reads come first, as they do when it runs. */
    List<FileAccess> of(Invocation command) {
        if (command.usage().remote()) {
            return List.of();
        }
        List<FileAccess> changes = new ArrayList<>();
        Set<String> notRead = new HashSet<>();
        for (ObjectUse use : usesOf(command)) {
            MachineObject object = command.objectOf(use);
            if (use.verb() != ObjectUse.Verb.NEEDS
                    && use.verb() != ObjectUse.Verb.PREPARES
                    && !editsInPlace(use, command)) {
                notRead.add(object.name());
            }
            kindOf(use, command)
                    .ifPresent(kind -> fileOf(object, use.name())
                            .ifPresent(file -> changes.add(new FileAccess(
                                    kind,
                                    file,
                                    use.name(),
                                    command.span(),
                                    instance,
                                    provisioner,
                                    kind.makes() ? contentOf(use, command) : Identity.NONE))));
        }
        List<FileAccess> accesses = new ArrayList<>();
        for (Text word : pathsIn(command)) {
            MachineObject path = command.pathOf(word);
            if (!notRead.contains(path.name()) || isSourceOf(command, word)) {
                fileOf(path, word)
                        .ifPresent(file -> accesses.add(FileAccess.of(
                                FileAccess.Kind.READ, file, word, command.span(), instance, provisioner)));
            }
        }
        accesses.addAll(changes);
        return accesses;
    }

    /** A path that a command provides, as {@code zip} does its archive, is one that it writes. */
    private static List<ObjectUse> usesOf(Invocation command) {
        return Stream.concat(
                        command.behaviour().objectUses().stream(),
                        command.behaviour().prerequisites().provides().stream()
                                .filter(use -> use.kind() == ObjectKind.OfPath.PATH
                                        && command.behaviour().has(Trait.TRANSFERS))
                                .map(use -> new ObjectUse(ObjectUse.Verb.WRITES, use.kind(), use.name(), null, false)))
                .toList();
    }

    private Optional<FileId> fileOf(MachineObject object, Text name) {
        return object.machine().isEmpty()
                ? FileId.of(machine, object.name(), List.of(name, folder), instance)
                : Optional.empty();
    }

    private static Optional<FileAccess.Kind> kindOf(ObjectUse use, Invocation command) {
        if (use.ofArchive()
                || editsInPlace(use, command)
                || (use.kind() != ObjectKind.OfPath.PATH && use.kind() != ObjectKind.OfPath.LOCATION)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (use.verb()) {
                    case WRITES -> FileAccess.Kind.WRITE;
                    case COPIES ->
                        isCopyToFile(use.source().name().show(), use.name().show()) ? FileAccess.Kind.WRITE : null;
                    // `curl -O` ensures a file with contents, and `mkdir -p` and `touch` ensure what anyone may make
                    // twice.
                    case ENSURES ->
                        command.behaviour().effect() == Behaviour.Effect.FETCH ? FileAccess.Kind.WRITE : null;
                    case APPENDS -> isSharedList(use.name().chars()) ? null : FileAccess.Kind.APPEND;
                    case DELETES, CLEARS -> FileAccess.Kind.DELETE;
                    default -> null;
                });
    }

    /** A filter that changes a file, as {@code sed -i} does, needs that file and keeps the rest of it. */
    private static boolean editsInPlace(ObjectUse use, Invocation command) {
        return use.verb() == ObjectUse.Verb.EDITS
                || (command.behaviour().has(Behaviour.Trait.ROUTINE)
                        && (use.verb() == ObjectUse.Verb.WRITES || use.verb() == ObjectUse.Verb.APPENDS));
    }

    /** Whoever reads {@code /etc/hosts} or {@code .bashrc} seldom wants the line that another resource adds. */
    private static boolean isSharedList(String path) {
        return Conventions.isSystemPath(path)
                || Conventions.isProfile(path)
                || Conventions.toleratesRepeatedLines(path);
    }

    /** Whether the target is the copy itself. In {@code cp a.conf /etc/app}, it may be a folder that many copy into. */
    static boolean isCopyToFile(String source, String target) {
        String name = PosixPaths.baseName(target);
        String ending = name.substring(Math.max(0, name.lastIndexOf('.')));
        return name.equals(PosixPaths.baseName(source)) || (name.lastIndexOf('.') > 0 && source.endsWith(ending));
    }

    /** What a download holds depends on its operands, and not on options such as {@code --retry}. */
    private Identity contentOf(ObjectUse use, Invocation command) {
        Text known = use.detail() != null ? use.detail() : command.process().input();
        List<Text> addresses = command.words().stream()
                .filter(word -> word.chars().contains("://"))
                .toList();
        if (known != null && (known.stripTrailing().onlyHole() == null || use.verb() == ObjectUse.Verb.COPIES)) {
            return Identity.ofContent(List.of(known), instance);
        }
        boolean isDownload = command.behaviour().effect() == Behaviour.Effect.FETCH && !addresses.isEmpty();
        return Identity.ofContent(
                isDownload
                        ? addresses
                        : Stream.concat(command.words().stream(), Stream.ofNullable(known))
                                .toList(),
                instance);
    }

    /** {@code mv a b} reads the file that it deletes. */
    private static boolean isSourceOf(Invocation command, Text word) {
        return command.behaviour().objectUses().stream()
                .anyMatch(use -> use.verb() == ObjectUse.Verb.COPIES && word.equals(use.detail()));
    }

    /**
     * The words that may name a file, with the value of {@code --config=a.yaml} and of {@code @a.json}. A bare word such
     * as {@code config} counts only where the tables say that it is a path, since it is mostly a subcommand.
     */
    private static List<Text> pathsIn(Invocation command) {
        Behaviour behaviour = command.behaviour();
        List<ObjectUse> uses = behaviour.objectUses();

        if (behaviour.effect() == Behaviour.Effect.NONE || command.isRedirection()) {
            return List.of();
        }
        Text remoteScript = behaviour.runs() instanceof Delegation.LoginShell login ? login.script() : null;
        List<Text> paths = new ArrayList<>();
        for (Text word : command.words()) {
            Text value = word.from(word.chars().indexOf('=') + 1);
            Text path = value.from(
                    value.chars().startsWith("@") ? 1 : value.chars().startsWith("file://") ? "file://".length() : 0);
            boolean isPath = path.chars().contains("/")
                    || path.chars().contains(".")
                    || !path.isKnown()
                    || uses.stream()
                            .anyMatch(use -> use.namesPath() && use.name().equals(word));
            if (isPath && (remoteScript == null || !remoteScript.chars().contains(word.chars()))) {
                paths.add(path);
            }
        }
        return paths;
    }
}
