package dev.failpath.terraform.provision;

import dev.failpath.command.Conventions;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a provisioner's scripts can read: the project's own where Terraform runs, and the uploaded files on a
 * remote machine.
 */
public sealed interface MachineFiles extends ScriptFiles {
    /** Files that something earlier in the apply puts on a machine. */
    sealed interface Upload permits Copies, BootFiles, OtherModules {}

    private static <T extends Upload> List<T> only(Class<T> kind, List<? extends Upload> uploads) {
        return uploads.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /**
     * The entry of a folder that a path lies under, if any: {@code a} for {@code s/a/b.sh} in {@code s}. Both paths
     * must be clean.
     */
    static Stream<String> entryOf(String folder, String path) {
        String prefix = folder.equals(".") ? "" : folder.equals("/") ? folder : folder + "/";
        if (!path.startsWith(prefix) || (prefix.isEmpty() && PosixPaths.isAbsolute(path))) {
            return Stream.empty();
        }
        return Stream.of(path.substring(prefix.length()).split("/", -1)[0])
                .filter(name -> !name.isEmpty() && !name.equals(".") && !name.equals(".."));
    }

    /** The files on the machine where Terraform runs: the project's own, and the files that {@code local_file} resources write. */
    record Local(ModuleScope scope, Supplier<List<Upload>> upstream) implements MachineFiles {
        @Override
        public @Nullable Text open(String path) {
            Text own = openOwn(path);
            // Every command that is called by its path comes here, and `/bin/sh` is not worth a search of the graph.
            if (own != null
                    || (path.startsWith("/") && !Conventions.isNamedAsScript(path) && !Conventions.isTemporary(path))) {
                return own;
            }
            for (OtherModules others : only(OtherModules.class, upstream.get())) {
                String resolved = others.withOutputs(path);
                Text found = others.open(resolved);
                found = found != null || resolved.equals(path) ? found : openOwn(resolved);
                if (found != null) {
                    return found;
                }
            }
            return scope.generated().openOfUnknownInstance(path);
        }

        private @Nullable Text openOwn(String path) {
            Text generated = scope.generated().open(path);
            if (generated != null || path.contains("${") || PosixPaths.isAbsolute(path)) {
                return generated;
            }
            return scope.possibleWorkingFolders().stream()
                    .map(start -> read(start + path))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }

        @Override
        public List<String> list(String folder) {
            List<String> saved = folder.contains("${") || PosixPaths.isAbsolute(folder)
                    ? List.of()
                    : scope.possibleWorkingFolders().stream()
                            .map(start -> savedIn(start + folder))
                            .filter(names -> !names.isEmpty())
                            .findFirst()
                            .orElse(List.of());
            Stream<String> generated = scope.generated().paths().stream().flatMap(path -> entryOf(folder, path));
            return Stream.concat(saved.stream(), generated).distinct().sorted().toList();
        }

        private List<String> savedIn(String folder) {
            Path found = scope.files().resolve(folder).orElse(null);
            if (found == null || scope.module().tree().locate(found).isEmpty()) {
                return List.of();
            }
            try {
                return scope.module().tree().list(found).stream()
                        .map(entry -> String.valueOf(entry.getFileName()))
                        .toList();
            } catch (UnreadableException noFolder) {
                return List.of();
            }
        }

        private @Nullable Text read(String path) {
            try {
                return Text.written(scope.files().read(path).whole());
            } catch (EvalException unreadable) {
                Limit limit = unreadable.limit();
                return limit == null
                        ? null
                        : Text.of(
                                limit.as(Limit.Kind.FILE).hole("contents of " + path),
                                Span.ofFile(scope.module().folder()));
            }
        }
    }

    /** What one instance of a {@code file} provisioner uploads, and to which machine. */
    record Copy(UploadedFile file, Supplier<ConnectionTarget> target) {}

    /**
     * The uploads of one {@code file} provisioner.
     *
     * @param fixedDestination the destination if it is a literal, which rules out other paths without evaluating any
     *     instance
     * @param copies the uploads of all the provisioner's instances, by destination
     */
    record Copies(String resource, @Nullable String fixedDestination, Supplier<Map<String, List<Copy>>> copies)
            implements Upload {
        static Copies of(Provisioner provisioner, Assumption assumption, Supplier<List<Copy>> copies) {
            Attribute destination = provisioner.argument("destination");
            return new Copies(
                    provisioner.address(),
                    destination != null && destination.value() instanceof Expr.StringLiteral literal
                            ? ScriptFiles.fromHome(literal.text())
                            : null,
                    new Memo<>(
                            assumption,
                            () -> copies.get().stream()
                                    .collect(Collectors.groupingBy(
                                            copy -> copy.file().destination(),
                                            LinkedHashMap::new,
                                            Collectors.toList()))));
        }

        /** The copies whose destination is the path, or a folder above it. */
        private List<Copy> copiesCovering(String path) {
            List<Copy> found = new ArrayList<>();
            if (fixedDestination == null || PosixPaths.isWithin(path, fixedDestination)) {
                Map<String, List<Copy>> all = copies.get();
                for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
                    found.addAll(all.getOrDefault(path.substring(0, end), List.of()));
                }
            }
            return found;
        }

        /** The copies that may put something in the folder. */
        private Stream<Copy> copiesInto(String folder) {
            Predicate<String> reaches = destination -> PosixPaths.isWithin(folder, destination)
                    || entryOf(folder, destination).findAny().isPresent();
            return fixedDestination != null && !reaches.test(fixedDestination)
                    ? Stream.empty()
                    : copies.get().entrySet().stream()
                            .filter(entry -> reaches.test(entry.getKey()))
                            .flatMap(entry -> entry.getValue().stream());
        }
    }

    /**
     * The files on a remote machine. For each path, the last upload that is sure to go to this machine wins. If there
     * is none, each upload that may go to this machine is a variant.
     *
     * @param own the uploads of the resource's earlier provisioners
     * @param inherited the uploads of the resources that this resource depends on, which take some work to find
     */
    record Remote(
            Supplier<ConnectionTarget> target,
            List<Copies> own,
            Supplier<List<Upload>> inherited,
            Assumption assumption)
            implements MachineFiles, RemoteMachine {
        /**
         * The instances of an uploading resource. A variant picks one instance for all the files that the resource
         * uploads.
         */
        private record Uploader(String resource) implements Assumption.Alternatives {}

        @Override
        public @Nullable Text open(String path) {
            Map<UploadedFile, String> possible = new LinkedHashMap<>();
            Set<ConnectionTarget> replaced = new HashSet<>();
            for (Supplier<List<Copies>> source : List.<Supplier<List<Copies>>>of(() -> own, this::inheritedCopies)) {
                List<Copies> uploads = source.get();
                for (int i = uploads.size() - 1; i >= 0; i--) {
                    Copies upload = uploads.get(i);
                    List<Copy> copies = upload.copiesCovering(path);
                    List<UploadedFile> here = copiesWith(ConnectionTarget.Relation.SAME, copies)
                            .map(Copy::file)
                            .distinct()
                            .filter(file -> file.contains(path))
                            .toList();
                    if (!here.isEmpty()) {
                        return oneOf(here, upload.resource()).open(path);
                    }
                    List<Copy> unsure = copiesWith(ConnectionTarget.Relation.UNKNOWN, copies)
                            .filter(copy -> !replaced.contains(copy.target().get()))
                            .filter(copy -> possible.containsKey(copy.file())
                                    || copy.file().contains(path))
                            .toList();
                    for (Copy copy : unsure) {
                        possible.putIfAbsent(copy.file(), upload.resource());
                        replaced.add(copy.target().get());
                    }
                }
            }
            return possible.isEmpty()
                    ? writtenAtBoot(path)
                    : oneOf(
                                    List.copyOf(possible.keySet()),
                                    possible.values().iterator().next())
                            .open(path);
        }

        @Override
        public List<String> list(String folder) {
            return Stream.concat(own.stream(), inheritedCopies().stream())
                    .flatMap(upload -> upload.copiesInto(folder))
                    .filter(copy -> relationTo(copy) != ConnectionTarget.Relation.DIFFERENT)
                    .map(Copy::file)
                    .distinct()
                    .flatMap(file -> file.list(folder))
                    .distinct()
                    .sorted()
                    .toList();
        }

        @Override
        public Unread explain(List<String> paths, Text written, Span at) {
            for (String path : paths) {
                for (Copies upload :
                        Stream.concat(own.stream(), inheritedCopies().stream()).toList()) {
                    for (Copy copy : upload.copiesCovering(path)) {
                        if (copy.file().contains(path)) {
                            return relationTo(copy) == ConnectionTarget.Relation.DIFFERENT
                                    ? Unread.uploadedElsewhere(written, at)
                                    : Unread.unknownContent(written, at);
                        }
                        Optional<Text> source = copy.file().missingSourceOf(path);
                        if (source.isPresent() && relationTo(copy) != ConnectionTarget.Relation.DIFFERENT) {
                            return Unread.sourceNotFound(written, source.get(), at);
                        }
                    }
                }
            }
            return Unread.notUploaded(written, at);
        }

        /** Only a path that is named as a script is worth evaluating the user data for: {@code /etc/os-release} is not. */
        private @Nullable Text writtenAtBoot(String path) {
            return !Conventions.isNamedAsScript(path)
                    ? null
                    : only(BootFiles.class, inherited.get()).stream()
                            .map(machine -> machine.open(path, target))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
        }

        private List<Copies> inheritedCopies() {
            return only(Copies.class, inherited.get());
        }

        private Stream<Copy> copiesWith(ConnectionTarget.Relation relation, List<Copy> copies) {
            return copies.stream().filter(copy -> relationTo(copy) == relation);
        }

        private ConnectionTarget.Relation relationTo(Copy copy) {
            return copy.target().equals(target)
                    ? ConnectionTarget.Relation.SAME
                    : target.get().relationTo(copy.target().get());
        }

        private UploadedFile oneOf(List<UploadedFile> files, String resource) {
            return files.get(assumption.pick(new Uploader(resource), files.size()));
        }
    }
}
