package dev.failpath.terraform.provision;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Expr;
import dev.failpath.host.HclScriptEditor;
import dev.failpath.host.PlainShell;
import dev.failpath.host.ScriptEditor;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.util.Optional;
import java.util.stream.Stream;

/** Edits the script in a provisioner's {@code command} or {@code inline}. */
record ProvisionerEditor(Provisioner provisioner) implements ScriptEditor {
    @Override
    public boolean holds(Span text) {
        return argumentHolding(text).isPresent();
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return argumentHolding(command).flatMap(argument -> HclScriptEditor.atTop(argument.value(), line));
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.kind() == ScriptKind.COMMAND
                ? provisioner.argument("command") != null
                : location.kind() == ScriptKind.EXECUTABLE
                        && location.callers().isEmpty()
                        && provisioner.argument("inline") != null;
    }

    @Override
    public Optional<Edit> switchToBash() {
        Attribute command = provisioner.argument("command");
        Attribute interpreter = provisioner.argument("interpreter");
        if (command == null || !provisioner.type().equals(Provisioner.LOCAL_EXEC)) {
            return Optional.ofNullable(provisioner.argument("inline"))
                    .flatMap(inline -> HclScriptEditor.firstItemOf(inline.value()))
                    .flatMap(first -> first.span().text().contains("#!")
                            ? PlainShell.replaceWithBash(first.span())
                            : Optional.of(BlockEdits.addItemBefore(first, "#!/bin/bash")));
        }
        return interpreter == null
                ? BlockEdits.addBefore(command, "interpreter", "[\"bash\", \"-c\"]")
                : HclScriptEditor.firstItemOf(interpreter.value())
                        .filter(word -> word instanceof Expr.StringLiteral name
                                && PlainShell.isNamedBy(name.text().chars()))
                        .map(shell -> new Edit(shell.span(), "\"bash\""));
    }

    @Override
    public Optional<String> bashAdvice() {
        if (provisioner.argument("command") == null && provisioner.argument("inline") == null) {
            return Optional.empty();
        }
        return Optional.of(
                provisioner.type().equals(Provisioner.LOCAL_EXEC)
                        ? "Run it under bash, with `interpreter = [\"bash\", \"-c\"]`."
                        : "Run it under bash: make `#!/bin/bash` the very first line of `inline`.");
    }

    private Optional<Attribute> argumentHolding(Span command) {
        return Stream.of("command", "inline")
                .flatMap(name -> Stream.ofNullable(provisioner.argument(name)))
                .filter(argument -> argument.span().contains(command))
                .findFirst();
    }
}
