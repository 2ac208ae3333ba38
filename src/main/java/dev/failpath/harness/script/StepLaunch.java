package dev.failpath.harness.script;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Unread;
import dev.failpath.harness.HarnessValue;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Works out the process that Harness starts for a step's script. */
record StepLaunch(StepScript script, StepMachine machine) {
    private static final String OTHER_MEANS =
            "Check its error handling by other means, and then add `# failpath-ignore: unread-script`.";

    /** With {@code shIsBash}, {@code shell: Sh} is read as bash. */
    MachineAction action(boolean shIsBash) {
        Span at = script.span();
        if (!(script.value() instanceof Yaml.Scalar scalar)) {
            String store = script.value().get("type").text().equals("Harness")
                    ? "Harness's file store"
                    : "a store outside the pipeline";
            return new MachineAction.Opaque(
                    new Unread(script.owner().spanOf(script.key()), "its text is in " + store, OTHER_MEANS));
        }
        String shell = script.shell();
        if (HarnessValue.isExpression(shell)) {
            return new MachineAction.Opaque(new Unread(
                    at, "its `shell` is not known before it runs", "Write `shell: Bash`, if that is what it gets."));
        }
        if (!shell.equalsIgnoreCase("Bash") && !script.runsSh()) {
            return notShell(Text.of(shell, script.setting("shell").span()));
        }
        Text text = script.textOf(scalar);
        List<Text> shebang = script.isRunStep() ? List.of() : Dialect.shebangOf(text);
        if (!shebang.isEmpty() && Dialect.ofProgram(shebang.get(0).chars()) == null) {
            return notShell(shebang.get(0));
        }
        List<Text> words =
                new ArrayList<>(List.of(Text.of(script.runsSh() && !shIsBash ? "/bin/sh" : "/bin/bash", at)));
        // The prefix of a Run step is `set -xe`. Its `-x` is left out, since Harness masks its secrets in the log.
        // Harness's documentation and source disagree on whether `#!/bin/bash -e` counts, so it is taken to.
        words.addAll(
                script.isRunStep()
                        ? List.of(Text.of("-e", at))
                        : shebang.stream().skip(1).toList());
        words.add(Text.of("-c", at));
        words.add(withOutputs(text));
        return new MachineAction.Run(
                new Launch(new Launch.Command(words), environment(), machine.workingFolder(at), machine, at));
    }

    /** Returns the values that the users of one template may set differently. */
    List<String> settings() {
        return List.of(
                script.value().text(),
                script.shell(),
                script.setting("image").text(),
                script.step().writtenStage().get("spec", "platform", "os").text(),
                new TreeMap<>(environment()).toString(),
                script.outputNames().toString());
    }

    private MachineAction notShell(Text program) {
        return new MachineAction.Opaque(Unread.notShell(Secrets.BUILT_IN.forMessage(program), script.span()));
    }

    /** Harness collects output variables with lines that it adds to the script, so the last of those gives the step's status. */
    private Text withOutputs(Text text) {
        return script.outputs()
                .filter(unused -> text.stripTrailing().onlyHole() == null)
                .map(at -> text.plus(Text.of("\n", at))
                        .plus(Text.of("echo \"$" + String.join(" $", script.outputNames()) + "\" > outputs.env", at)))
                .orElse(text);
    }

    private Map<String, Text> environment() {
        Map<String, Text> environment = new HashMap<>();
        script.setting("envVariables").entries().forEach((name, entry) -> {
            if (entry.value() instanceof Yaml.Scalar value) {
                environment.put(name, valueOf(name, value));
            }
        });
        for (Yaml variable : script.setting("environmentVariables").items()) {
            String name = variable.get("name").text();
            if (variable.get("value") instanceof Yaml.Scalar value) {
                environment.put(
                        name,
                        variable.get("type").text().equals("Secret")
                                ? Text.of(new Hole(name, true, false), value.span())
                                : valueOf(name, value));
            }
        }
        return environment;
    }

    private Text valueOf(String name, Yaml.Scalar value) {
        return ScriptExpressions.isRuntimeInput(value.text())
                ? Text.of(Hole.named(name), value.span())
                : script.textOf(value);
    }
}
