package dev.failpath.terraform.script;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.host.HostKind;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.provision.MachineFiles;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Works out what one instance of a {@link ProgramBlock} starts, for {@code check} and {@code simulate} alike. */
public record ProgramInstance(ProgramBlock block, InstanceScope scope, Supplier<List<MachineFiles.Upload>> upstream) {
    /** The program and its arguments. The providers drop a null, and an unknown list is one word. */
    List<Text> words() {
        List<Text> words = new ArrayList<>();
        for (Attribute argument : block.commandLine()) {
            addWords(Evaluator.evaluate(argument.value(), scope), argument.value(), words);
        }
        // The `external` provider drops empty strings too.
        return words.stream()
                .filter(word -> !block.isExternal() || !word.isEmpty())
                .toList();
    }

    private static void addWords(Value value, Expr written, List<Text> words) {
        if (value instanceof Value.Seq list) {
            for (int i = 0; i < list.items().size(); i++) {
                addWords(
                        list.items().get(i),
                        written instanceof Expr.Tuple tuple && i < tuple.items().size()
                                ? tuple.items().get(i)
                                : written,
                        words);
            }
        } else {
            textOf(value, written.span()).ifPresent(words::add);
        }
    }

    /** What the instance does on the machine that runs Terraform. */
    public List<MachineAction> actions() {
        List<Text> words = words();
        if (words.isEmpty()) {
            return List.of();
        }
        Span at = block.commandLine().get(0).nameSpan();
        Text program = words.get(0);
        Optional<Limit> limit =
                words.stream().flatMap(word -> Limit.in(word).stream()).findFirst();
        if (limit.isPresent()) {
            return List.of(new MachineAction.Opaque(Unread.pastLimit(limit.get(), at)));
        }
        Text name = program.from(program.chars().lastIndexOf('/') + 1);
        if (name.onlyHole() != null) {
            return List.of(new MachineAction.Opaque(Unread.unknownScript(name, at)));
        }
        // A `query` is left out: it is JSON whose values the script can only get as the output of `jq` or the like, and
        // it answers no prompt.
        return List.of(new MachineAction.Run(new Launch(
                new Launch.Command(words, false, text("stdin").orElse(null), block.kind() == HostKind.EXTERNAL),
                environment(at),
                text(block.folderArgument()).filter(folder -> !folder.isEmpty()).orElse(Text.of(".", at)),
                new MachineFiles.Local(scope.module(), upstream),
                at)));
    }

    private Map<String, Text> environment(Span at) {
        Map<String, Text> environment = new HashMap<>();
        if (ModuleScope.valueOf(block.arguments().value("environment"), scope) instanceof Value.Obj map) {
            map.members().forEach((name, value) -> textOf(value, at).ifPresent(text -> environment.put(name, text)));
        }
        return environment;
    }

    private Optional<Text> text(String name) {
        return Optional.ofNullable(block.arguments().value(name))
                .flatMap(written -> textOf(Evaluator.evaluate(written, scope), written.span()));
    }

    private static Optional<Text> textOf(Value value, Span at) {
        return value instanceof Value.Unknown || Values.isPrimitive(value)
                ? Optional.of(Values.toText(value, at))
                : Optional.empty();
    }
}
