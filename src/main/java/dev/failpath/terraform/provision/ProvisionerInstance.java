package dev.failpath.terraform.provision;

import dev.failpath.command.CommandTable;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Memo;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.SplicedCredentials;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what one instance of a provisioner starts, just as Terraform would start it. */
record ProvisionerInstance(
        Resource resource, Provisioner provisioner, InstanceScope scope, Supplier<List<MachineFiles.Upload>> upstream) {
    /** An instance whose arguments are wanted, and not the files that it finds. */
    ProvisionerInstance(Resource resource, Provisioner provisioner, InstanceScope scope) {
        this(resource, provisioner, scope, List::of);
    }

    /**
     * What the provisioner does to its machine, in order. {@code uploaded} is the files that a remote machine holds by
     * then.
     */
    List<MachineAction> actions(MachineFiles.Remote uploaded) {
        List<MachineAction> actions = new ArrayList<>();
        Text destination = destination();
        if (destination != null) {
            actions.add(new MachineAction.Upload(destination));
        } else if (provisioner.type().equals(Provisioner.LOCAL_EXEC)) {
            localExec(actions);
        } else if (provisioner.type().equals(Provisioner.REMOTE_EXEC)) {
            remoteExec(uploaded, actions);
        }
        return actions;
    }

    /** The sensitive values in a {@code local-exec} command, and the values that it passes as credentials. */
    List<Text> secrets(CommandTable commands) {
        Text command = provisioner.type().equals(Provisioner.LOCAL_EXEC) ? text("command") : null;
        return command == null
                ? List.of()
                : Stream.concat(command.secrets().stream(), SplicedCredentials.in(command, commands).stream())
                        .distinct()
                        .toList();
    }

    private MachineFiles.Local localFiles() {
        return new MachineFiles.Local(scope.module(), upstream);
    }

    /** The upload of a {@code file} provisioner, counting only this instance. */
    MachineFiles.Copies upload(Supplier<ConnectionTarget> target) {
        return MachineFiles.Copies.of(
                provisioner,
                scope.assumption(),
                () -> copy(content(), target).stream().toList());
    }

    Optional<MachineFiles.Copy> copy(Supplier<Optional<Text>> content, Supplier<ConnectionTarget> target) {
        return Optional.ofNullable(destination())
                .map(destination -> new MachineFiles.Copy(
                        UploadedFile.of(destination, content, text("source"), localFiles()), target));
    }

    Supplier<Optional<Text>> content() {
        return new Memo<>(scope.assumption(), () -> Optional.ofNullable(text("content")));
    }

    Supplier<ConnectionTarget> target() {
        return new Memo<>(scope.assumption(), () -> ConnectionTarget.of(resource, provisioner, scope));
    }

    private @Nullable Text destination() {
        return provisioner.type().equals(Provisioner.FILE) ? text("destination") : null;
    }

    private void localExec(List<MachineAction> actions) {
        Attribute argument = provisioner.argument("command");
        Text command = text("command");
        if (argument == null || command == null || command.isEmpty()) {
            return;
        }
        Span at = argument.nameSpan();
        Attribute interpreter = provisioner.argument("interpreter");
        List<Text> words =
                new ArrayList<>(InterpreterWords.of(interpreter == null ? null : interpreter.value(), scope, at));
        words.add(command);
        Text folder = text("working_dir");
        actions.add(withinLimits(
                command,
                new Launch(
                        new Launch.Command(words),
                        environment(at),
                        folder == null ? Text.of(".", at) : folder,
                        localFiles(),
                        at)));
    }

    private void remoteExec(MachineFiles.Remote files, List<MachineAction> actions) {
        for (String name : List.of("inline", "script", "scripts")) {
            Attribute argument = provisioner.argument(name);
            List<Text> items = texts(name);
            if (argument == null || items.isEmpty()) {
                continue;
            }
            Span at = argument.nameSpan();
            if (connection("type").equals("winrm")
                    || connection("target_platform").equals("windows")) {
                actions.add(new MachineAction.Opaque(Unread.notShell("Windows", at)));
            } else if (name.equals("inline")) {
                actions.add(remote(scope.module().script(items, at), files, at));
            } else {
                items.forEach(path -> actions.add(scriptFile(path, files, at)));
            }
        }
    }

    private MachineAction scriptFile(Text path, MachineFiles.Remote files, Span at) {
        if (scope.module().module().commands().isDeclared(path.chars())) {
            return new MachineAction.Run(new Launch(
                    new Launch.Command(List.of(Text.of("sh", at), path)), Map.of(), homeOn(files, at), files, at));
        }
        String resolved = MachineObject.resolve(".", path, MachineObject.FIRST_RUN);
        Text contents = localFiles().open(resolved);
        return contents != null
                ? remote(contents, files, at)
                : new MachineAction.Opaque(Unread.notInProject(path, resolved, at));
    }

    private static Text homeOn(RemoteMachine machine, Span at) {
        return Text.of(Hole.named("HOME").withOrigin(machine), at);
    }

    private static MachineAction remote(Text script, MachineFiles.Remote files, Span at) {
        return withinLimits(script, new Launch(new Launch.Executable(script), Map.of(), homeOn(files, at), files, at));
    }

    private static MachineAction withinLimits(Text script, Launch launch) {
        return Limit.in(script)
                .<MachineAction>map(limit -> new MachineAction.Opaque(Unread.pastLimit(limit, launch.at())))
                .orElse(new MachineAction.Run(launch));
    }

    /** The value of a connection argument, or an empty string if the value is no string. */
    String connection(String argument) {
        Value value = ModuleScope.valueOf(resource.connectionArgument(provisioner, argument), scope);
        return value instanceof Value.Str string ? string.text().chars() : "";
    }

    private Map<String, Text> environment(Span at) {
        Attribute argument = provisioner.argument("environment");
        Map<String, Text> environment = new HashMap<>();
        if (argument != null && Evaluator.evaluate(argument.value(), scope) instanceof Value.Obj map) {
            map.members().forEach((name, value) -> {
                Text text = primitive(value, at);
                if (text != null) {
                    environment.put(name, text);
                }
            });
        }
        return environment;
    }

    private @Nullable Text text(String name) {
        Attribute argument = provisioner.argument(name);
        return argument == null
                ? null
                : primitive(
                        Evaluator.evaluate(argument.value(), scope),
                        argument.value().span());
    }

    /** The items of a list argument. An unknown list, or a lone string, is one item. */
    private List<Text> texts(String name) {
        Attribute argument = provisioner.argument(name);
        if (argument == null) {
            return List.of();
        }
        Expr written = argument.value();
        Value value = Evaluator.evaluate(written, scope);
        List<Value> items = value instanceof Value.Seq list ? list.items() : List.of(value);
        List<Text> texts = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Text text = primitive(
                    items.get(i),
                    written instanceof Expr.Tuple tuple && i < tuple.items().size()
                            ? tuple.items().get(i).span()
                            : written.span());
            if (text != null) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** The text of a value. Returns null for a null, and for a collection. */
    private static @Nullable Text primitive(Value value, Span at) {
        try {
            return Values.toText(value, at);
        } catch (EvalException wrongType) {
            return null;
        }
    }
}
