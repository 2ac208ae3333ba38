package dev.failpath.terraform.order;

import dev.failpath.command.Conventions;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.ModuleContext;
import dev.failpath.terraform.provision.Phase;
import dev.failpath.terraform.provision.UpstreamUploads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the files that the create-time provisioners of one instance use. */
final class StepAccesses {
    private final BlockInstance instance;
    private final Resource resource;
    private final Map<Provisioner, Machine> machines = new LinkedHashMap<>();

    /** Notes the files that a script opens, since a script file that is run is no command of the trace. */
    private record RecordedFiles(ScriptFiles files, Map<String, Boolean> opened) implements ScriptFiles {
        @Override
        public @Nullable Text open(String path) {
            Text contents = files.open(path);
            opened.put(path, contents != null);
            return contents;
        }

        @Override
        public List<String> list(String folder) {
            return files.list(folder);
        }
    }

    StepAccesses(BlockInstance block, Resource resource) {
        this.instance = new BlockInstance(
                block.node(),
                block.block(),
                block.address(),
                block.modules(),
                block.isPresumed(),
                block.scope().withSelf(resource, false));
        this.resource = resource;
        resource.provisioners().stream()
                .filter(provisioner -> !provisioner.atDestroy())
                .forEach(provisioner -> Machine.of(instance, resource, provisioner)
                        .ifPresent(machine -> machines.put(provisioner, machine)));
    }

    /** The machines that the steps run on, whoever logs in. */
    Set<Machine> machines() {
        return machines.values().stream().map(Machine::forAnyUser).collect(Collectors.toSet());
    }

    /** The accesses in order. Scripts are interpreted only on the machines that pass the test. */
    List<FileAccess> on(Predicate<Machine> isWanted, ModuleContext context) {
        Map<Provisioner, List<MachineAction>> actions = machines().stream().noneMatch(isWanted)
                ? Map.of()
                : Phase.of(
                                resource,
                                instance.scope(),
                                false,
                                new Lazy<>(() -> UpstreamUploads.of(
                                        instance.node(), instance.scope().module(), context)))
                        .actions();
        ScriptOutline outline =
                new ScriptOutline(instance.node().moduleNode().module().commands());
        List<FileAccess> all = new ArrayList<>();
        for (Provisioner provisioner : resource.provisioners()) {
            List<FileAccess> own = new ArrayList<>(provisioner.atDestroy() ? List.of() : localSources(provisioner));
            Machine machine = machines.get(provisioner);
            if (machine != null && isWanted.test(machine.forAnyUser())) {
                upload(provisioner, machine).ifPresent(own::add);
                for (MachineAction action : actions.getOrDefault(provisioner, List.of())) {
                    if (action instanceof MachineAction.Run run) {
                        own.addAll(ofScript(run.launch(), provisioner, machine, outline, context.analyser()));
                    }
                }
            }
            own.removeIf(access ->
                    access.kind().reads() && outline.waitsFor(access.file().path()));
            all.addAll(own);
        }
        return outline.locks() ? List.of() : all;
    }

    private List<FileAccess> ofScript(
            Launch launch, Provisioner provisioner, Machine machine, ScriptOutline outline, ScriptAnalyser analyser) {
        Map<String, Boolean> opened = new TreeMap<>();
        Launch recorded = new Launch(
                launch.program(),
                launch.environment(),
                launch.folder(),
                new RecordedFiles(launch.files(), opened),
                launch.at());
        Trace trace = analyser.traceWithoutFailures(recorded);
        outline.add(trace);
        CommandAccesses commands = new CommandAccesses(instance, provisioner, machine, launch.folder());
        List<FileAccess> accesses = new ArrayList<>();
        scriptPath(launch, provisioner, machine).ifPresent(accesses::add);
        trace.commands().forEach(command -> accesses.addAll(commands.of(command)));
        Set<String> named =
                accesses.stream().map(access -> access.file().path()).collect(Collectors.toSet());
        opened.forEach((path, isFound) -> (isFound ? outline.wordNaming(path) : outline.inputNaming(path))
                .filter(word -> !named.contains(path))
                .ifPresent(word -> FileId.of(machine, path, List.of(word, launch.folder()), instance)
                        .ifPresent(file -> accesses.add(
                                FileAccess.of(FileAccess.Kind.READ, file, word, word.span(), instance, provisioner)))));
        return accesses;
    }

    /** The files that Terraform reads in order to send them to the machine. */
    private List<FileAccess> localSources(Provisioner provisioner) {
        List<FileAccess> reads = new ArrayList<>();
        for (String name : List.of("source", "script", "scripts")) {
            Attribute argument = provisioner.argument(name);
            if (argument == null) {
                continue;
            }
            for (Expr item : argument.value() instanceof Expr.Tuple list ? list.items() : List.of(argument.value())) {
                Optional.ofNullable(instance.textOf(item))
                        .ifPresent(path -> FileId.local(path, instance)
                                .ifPresent(file -> reads.add(FileAccess.of(
                                        FileAccess.Kind.READ_TREE, file, path, item.span(), instance, provisioner))));
            }
        }
        return reads;
    }

    /** Returns empty where the destination may be a folder, into which several resources can upload side by side. */
    private Optional<FileAccess> upload(Provisioner provisioner, Machine machine) {
        Attribute argument = provisioner.argument("destination");
        Text destination = textOf(provisioner, "destination");
        Text source = textOf(provisioner, "source");
        Text content = source != null ? source : textOf(provisioner, "content");
        if (argument == null
                || destination == null
                || content == null
                || (source != null && source.chars().endsWith("/"))) {
            return Optional.empty();
        }
        String folder = ScriptFiles.fromHome(destination);
        boolean isFolder = destination.chars().endsWith("/")
                || Conventions.isStandardFolder(folder)
                || folder.equals(ScriptFiles.HOME);
        if (source != null && !isFolder && !CommandAccesses.isCopyToFile(source.show(), folder)) {
            return Optional.empty();
        }
        Text path = source != null && isFolder
                ? Text.join(
                        List.of(destination, source.from(source.chars().lastIndexOf('/') + 1)),
                        Text.of("/", argument.span()))
                : destination;
        return write(machine, path, argument.value().span(), provisioner, content);
    }

    /** Terraform uploads each script to {@code script_path}, and replaces a {@code %RAND%} in that with a number. */
    private Optional<FileAccess> scriptPath(Launch launch, Provisioner provisioner, Machine machine) {
        Expr argument = resource.connectionArgument(provisioner, "script_path");
        Text path = instance.textOf(argument);
        return argument != null
                        && path != null
                        && path.isKnown()
                        && !path.chars().contains("%RAND%")
                        && launch.program() instanceof Launch.Executable script
                ? write(machine, path, argument.span(), provisioner, script.contents())
                : Optional.empty();
    }

    private Optional<FileAccess> write(Machine machine, Text path, Span at, Provisioner provisioner, Text content) {
        return FileId.of(machine, ScriptFiles.fromHome(path), List.of(path), instance)
                .map(file -> new FileAccess(
                        FileAccess.Kind.WRITE,
                        file,
                        path,
                        at,
                        instance,
                        provisioner,
                        Identity.ofContent(List.of(content), instance)));
    }

    private @Nullable Text textOf(Provisioner provisioner, String name) {
        Attribute argument = provisioner.argument(name);
        return argument == null ? null : instance.textOf(argument.value());
    }
}
