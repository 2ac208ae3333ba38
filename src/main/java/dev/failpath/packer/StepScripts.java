package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Shell;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what a step starts on one source, just as Packer would start it: one action for each script. */
record StepScripts(
        Step step,
        Arguments arguments,
        Source source,
        LocalFiles local,
        Uploads.Earlier uploaded,
        CommandTable commands) {
    private static final String DEFAULT_SHEBANG = "/bin/sh -e";

    /** Packer refuses a step without a script, so this is the usual default of an optional one. */
    private static final String NO_SCRIPT = "/dev/null";

    /** The machine that is being built. */
    private record Guest(Uploads.Earlier uploaded, boolean hasTerminal, boolean splitsShebang)
            implements RemoteMachine {
        @Override
        public Unread explain(List<String> paths, Text written, Span at) {
            return uploaded.explain(paths, written, at);
        }
    }

    /** The machine that runs Packer. It is described only so that a missing script gets Packer's advice, and not Terraform's. */
    private record Workstation() implements RemoteMachine {
        @Override
        public boolean hasTerminal() {
            return false;
        }

        @Override
        public Unread explain(List<String> paths, Text written, Span at) {
            return LocalFiles.notFound(written, paths.get(0), at);
        }
    }

    /** The files of a machine, with the script that Packer has put there. */
    private record WithScript(String path, Text script, ScriptFiles others) implements ScriptFiles {
        @Override
        public @Nullable Text open(String name) {
            return name.equals(path)
                    ? script
                    : name.equals(ExecuteCommand.VARIABLES_FILE) ? Text.of("", script.origin()) : others.open(name);
        }

        @Override
        public List<String> list(String folder) {
            return others.list(folder);
        }
    }

    List<MachineAction> actions() {
        Span at = step.scriptArgumentIn(arguments);
        if (isForWindows()) {
            return List.of(new MachineAction.Opaque(
                    Unread.notShell(step.expanded().label().equals("powershell") ? "PowerShell" : "Windows", at)));
        }
        List<Text> lines = arguments.paths("command", "inline");
        return lines.isEmpty()
                ? arguments.paths("script", "scripts").stream()
                        .filter(path -> !path.chars().equals(NO_SCRIPT))
                        .map(this::scriptFile)
                        .toList()
                : List.of(inline(lines, at));
    }

    private boolean isForWindows() {
        List<Text> systems = arguments.texts("only_on");
        return step.isLocal()
                ? !systems.isEmpty()
                        && systems.stream().allMatch(system -> system.chars().equals("windows"))
                : step.kind() == Step.Kind.WINDOWS || source.communicator().equals("winrm");
    }

    private MachineAction inline(List<Text> lines, Span at) {
        Text body = Text.join(lines, Text.of("\n", at));
        if (body.stripTrailing().onlyHole() != null || Limit.in(body).isPresent()) {
            boolean lacksFile = UnknownCause.firstIn(body.holes())
                    .filter(cause -> cause.kind() == UnknownCause.Kind.MISSING_FILE)
                    .isPresent();
            Unread unknown = Unread.unknownScript(body, at);
            return new MachineAction.Opaque(
                    lacksFile
                            ? new Unread(at, unknown.reason(), "Check the path, which starts in the template's folder.")
                            : unknown);
        }
        Text shebang = arguments.text("inline_shebang");
        Text script = shebang == null && !step.isLocal() && body.chars().startsWith("#!")
                ? body
                : Text.concat(
                        List.of(
                                Text.of("#!", at),
                                shebang == null ? Text.of(DEFAULT_SHEBANG, at) : GoTemplates.asHoles(shebang),
                                Text.of("\n", at),
                                body),
                        at);
        return run(script, step.isLocal() ? "/tmp/packer-shell.sh" : remotePath(), at);
    }

    private MachineAction scriptFile(Text written) {
        Span at = written.span();
        if (commands.isDeclared(written.chars())) {
            return new MachineAction.Run(new Launch(
                    new Launch.Command(List.of(Text.of("sh", at), written)), Map.of(), folder(false, at), files(), at));
        }
        String path = LocalFiles.pathOf(written);
        Text script = local.open(path);
        return script == null
                ? new MachineAction.Opaque(LocalFiles.notFound(written, path, at))
                : run(script, step.isLocal() ? "./" + path : remotePath(), at);
    }

    /** Packer picks a name such as {@code script_1234.sh}, unless the step has one. */
    private String remotePath() {
        String path =
                known("remote_path", known("remote_folder", "/tmp") + "/" + known("remote_file", "script_nnn.sh"));
        return path.contains("/") ? path : "./" + path;
    }

    private String known(String name, String otherwise) {
        String value = arguments.chars(name);
        return value.matches("[\\w./-]+") ? value : otherwise;
    }

    private MachineAction run(Text written, String path, Span at) {
        // Only an upload converts line ends, so `shell-local` runs a script as it is.
        Text script = step.isLocal() || arguments.isTrue("binary") ? written : Shell.withUnixLineEnds(written);
        Map<String, Text> variables = arguments.environment();
        List<Text> template = arguments.texts("execute_command");
        if (template.size() == 1 && template.get(0).onlyHole() != null) {
            return new MachineAction.Opaque(new Unread(
                    at,
                    "its `execute_command` is not known before it runs",
                    "Give the variables in `execute_command` defaults."));
        }
        ExecuteCommand command = new ExecuteCommand(path, variables, at);
        ExecuteCommand.Start start = step.isLocal()
                ? command.ofWords(template)
                : command.ofLine(template.isEmpty() ? null : template.get(0));
        // The login shell runs a file without a `#!` line by itself.
        List<Text> words =
                !step.isLocal() && template.isEmpty() && !script.chars().startsWith("#!")
                        ? List.of(Text.of("bash", at), Text.of(path, at))
                        : start.words();
        boolean hasTerminal = !step.isLocal() && source.hasTerminal() && !start.readsPipe();
        Map<String, Text> environment = new HashMap<>(start.hasVariables() ? variables : Map.of());
        if (hasTerminal) {
            // sshd sets this. It also keeps a run with a terminal from being taken for the same variant as one without.
            environment.put("SSH_TTY", Text.of(Hole.named("SSH_TTY"), at));
        }
        Text folder = folder(hasTerminal, at);
        String place = MachineObject.resolve(
                step.isLocal() ? "." : ScriptFiles.HOME, Text.of(path, at), MachineObject.FIRST_RUN);
        return new MachineAction.Run(
                new Launch(new Launch.Command(words), environment, folder, new WithScript(place, script, files()), at));
    }

    private Text folder(boolean hasTerminal, Span at) {
        return Text.of(
                step.isLocal()
                        ? Hole.named(PosixPaths.WORKING_FOLDER).withOrigin(new Workstation())
                        : Hole.named("HOME").withOrigin(new Guest(uploaded, hasTerminal, source.isMacOs())),
                at);
    }

    private ScriptFiles files() {
        return step.isLocal() ? local : uploaded;
    }
}
