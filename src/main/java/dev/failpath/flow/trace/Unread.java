package dev.failpath.flow.trace;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A part of a step's work that could not be followed.
 *
 * @param reason completes "This script was not checked in full: ..."
 */
public record Unread(Span at, String reason, String help) {
    private static final String CHECK_PATH =
            "Check the path: a relative one starts in the step's working folder. For Terraform that is the root module, and `path.module` leads to this one.";
    private static final String FIXED_PATH =
            "Call the script by a fixed path in the project, and pass what varies as an argument.";

    /** The origin of the hole for a file that was not found. Few such files are scripts, so the reason waits for a request. */
    public record MissingFile(Supplier<Unread> reason) implements Hole.Origin {}

    public static Unread pastLimit(Limit limit, Span at) {
        return new Unread(at, limit.reason(), limit.help());
    }

    /** For a script whose whole text is one hole. */
    public static Unread unknownScript(Text script, Span at) {
        if (!script.holes().isEmpty() && script.holes().get(0).origin() instanceof MissingFile file) {
            return file.reason().get();
        }
        return Limit.in(script)
                .map(limit -> pastLimit(limit, at))
                .orElseGet(
                        () -> unknown(
                                "its text",
                                script,
                                at,
                                "Write the commands in the configuration or in a file of the project, and pass only values to them."));
    }

    /** For an interpreter whose name is unknown. */
    public static Unread unknownInterpreter(Text program, Span at) {
        return unknown(
                "its interpreter", program, at, "Name the program in `interpreter`, as in `[\"bash\", \"-c\"]`.");
    }

    /**
     * Says which input leaves a part of a step unknown.
     *
     * @param otherwise the help where no value can be passed for that input
     */
    private static Unread unknown(String part, Text value, Span at, String otherwise) {
        UnknownCause cause = UnknownCause.firstIn(value.holes()).orElse(null);
        boolean isFileMissing = cause != null && cause.kind() == UnknownCause.Kind.MISSING_FILE;
        if (!isFileMissing && !value.secrets().isEmpty()) {
            return new Unread(at, part + " comes from a sensitive value, and those are never read", otherwise);
        }
        if (cause == null) {
            String shown =
                    value.stripTrailing().onlyHole() == null ? "" : Secrets.BUILT_IN.forMessage(value.stripTrailing());
            return new Unread(
                    at,
                    shown.isEmpty() || shown.contains("...")
                            ? part + " is not known before it runs"
                            : part + " comes from `" + shown + "`, which is not known before it runs",
                    otherwise);
        }
        String from = part + " comes from `" + cause.name() + "`, ";
        return switch (cause.kind()) {
            case MISSING_FILE -> new Unread(at, from + "whose file was not found in the project", CHECK_PATH);
            case COMPUTED -> new Unread(at, from + "which only the provider can tell", otherwise);
            case MODULE_OUTPUT ->
                new Unread(
                        at,
                        part + " comes from an output of `" + cause.name() + "`, and that is not evaluated",
                        otherwise);
            case UNSET_VARIABLE ->
                new Unread(at, from + "which has no value", "Give the variable a value with `--var` or `--var-file`.");
            case NO_INSTANCES ->
                new Unread(
                        at,
                        from + "which is empty with the current values",
                        "Give it an element, by setting the variables that it reads with `--var` or `--var-file`.");
        };
    }

    /**
     * For a script that is missing on the machine where Terraform runs.
     *
     * @param resolved the clean path from the root module
     */
    public static Unread notInProject(Text path, String resolved, Span at) {
        return unknownPath(path, at).orElseGet(() -> {
            String byModule =
                    "Keep it in the project, and name it by a relative path, which for Terraform starts with `${path.module}`. "
                            + orDeclare(path);
            if (resolved.startsWith("/") || resolved.startsWith(MachineObject.HOME)) {
                return new Unread(at, quoted(path) + " is outside the project", byModule);
            }
            return resolved.contains("${")
                    ? new Unread(at, quoted(path) + " is in a folder that is not known before it runs", byModule)
                    : new Unread(
                            at, quoted(path) + " was not found in the project", CHECK_PATH + " " + orDeclare(path));
        });
    }

    /** For a script on a remote machine that nothing is seen to put there. */
    public static Unread notUploaded(Text path, Span at) {
        return unknownName(path, at)
                .orElseGet(() -> new Unread(
                        at,
                        quoted(path) + " is on the remote machine only: no `file` provisioner uploads it",
                        "Upload it in this resource, or in one that it depends on. " + orDeclare(path)));
    }

    /** For a script that an earlier step has made, as with {@code render > a.sh}. */
    public static Unread unknownContent(Text path, Span at) {
        return new Unread(
                at,
                quoted(path) + " is written by an earlier step, with a text that is not known",
                "Write it with `templatefile` and `local_file`, or with a `file` provisioner. " + orDeclare(path));
    }

    public static Unread uploadedElsewhere(Text path, Span at) {
        return new Unread(
                at,
                quoted(path) + " is uploaded only to another machine",
                "Give the `file` provisioner the same `host` as this step.");
    }

    /** For a script that a {@code file} provisioner uploads from a source that the project lacks. */
    public static Unread sourceNotFound(Text path, Text source, Span at) {
        if (UnknownCause.firstIn(source.holes()).isPresent()
                || !source.secrets().isEmpty()) {
            return unknown(
                    "the `source` of " + quoted(path),
                    source,
                    at,
                    "Upload it from a fixed path in the project. " + orDeclare(path));
        }
        boolean isOutside = PosixPaths.isAbsolute(PosixPaths.stripWorkingFolder(source.show()));
        return new Unread(
                at,
                quoted(path) + " is uploaded from " + quoted(source) + ", which "
                        + (isOutside ? "is outside" : "was not found in") + " the project",
                (isOutside ? "Upload it from a path in the project." : CHECK_PATH) + " " + orDeclare(path));
    }

    /** For a script on a machine that a command such as {@code ssh} has logged in to. */
    public static Unread notCopied(Text path, Span at) {
        return unknownName(path, at)
                .orElseGet(() -> new Unread(
                        at,
                        quoted(path) + " is on the remote machine only: this step does not copy it there",
                        "Keep it in the project and send it along, as in `ssh HOST bash -s < FILE`. "
                                + orDeclare(path)));
    }

    /** For {@code interpreter = ["bash"]} with a command that is no file's name. */
    public static Unread takenForFile(Span at) {
        return new Unread(
                at,
                "its interpreter has no `-c`, so the shell takes the command for the name of a file",
                "Add `\"-c\"` at the end of `interpreter`.");
    }

    /** Explains a path that an input leaves unknown, in its name or in its folder. */
    private static Optional<Unread> unknownPath(Text path, Span at) {
        return unknownName(path, at)
                .or(() -> UnknownCause.firstIn(path.holes())
                        .map(cause -> unknown("a part of the path " + quoted(path), path, at, FIXED_PATH)));
    }

    private static Optional<Unread> unknownName(Text path, Span at) {
        Text name = path.from(path.chars().lastIndexOf('/') + 1);
        Hole only = name.onlyHole();
        if (only == null) {
            return Optional.empty();
        }
        return Optional.of(only.isItem() ? unknownItems(at) : unknown("the name of its file", name, at, FIXED_PATH));
    }

    private static String quoted(Text path) {
        return "`" + Secrets.BUILT_IN.forMessage(path) + "`";
    }

    /** An entry is matched by the file's name, so it is no way out for a name with a hole in it. */
    private static String orDeclare(Text path) {
        return path.from(path.chars().lastIndexOf('/') + 1).isKnown()
                ? "If it is not yours to keep, describe it under `commands` in `.failpath.yaml`."
                : "If it is not yours to keep, add `# failpath-ignore: unread-script`.";
    }

    public static Unread notShell(String program, Span at) {
        return new Unread(
                at,
                "it is for " + PosixPaths.baseName(program) + ", and only sh and bash are read",
                "Check its error handling by other means, and then add `# failpath-ignore: unread-script`.");
    }

    /** For a script that has no path in the project and starts itself again, as with {@code exec bash "$0"}. */
    public static Unread runsItself(Span at) {
        return new Unread(
                at,
                "it starts itself again through `$0`, and that second run is not followed",
                "If it does so to get bash, start it with `#!/bin/bash` instead.");
    }

    public static Unread unknownItems(Span at) {
        return new Unread(
                at,
                "a loop in it runs commands that are not known before it runs",
                "Loop over a pattern in a folder of the project, as in `for f in scripts/*.sh`.");
    }

    public static Unread tooManyFailures(Span at, int limit) {
        return new Unread(
                at,
                "it goes on past more than the limit of " + limit + " failures that each leave another state",
                "Let it stop at a failure, or split it into smaller scripts.");
    }

    public static Unread tooDeep(Span at, int limit) {
        return new Unread(
                at,
                "scripts or functions call each other deeper than the limit of " + limit + " levels",
                "See whether one of them runs itself.");
    }
}
