package dev.failpath.packer;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.HostDefect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the settings of a step with which it is sure to fail, or never runs its script. */
record StepDefects(StepPolicy policy, Trace trace) {
    /** The text before a template that is meant for another program, as in <code>docker inspect --format '{{.Id}}'</code>. */
    private static final Pattern FORMAT_OPTION = Pattern.compile(
            "(?:(?:--format|--template|go-template)[= ]++|\\b(?:inspect|info|version) (?:\\S+ )?-f +)(?:['\"][^'\"\\n]*+)?$");

    private static final int LONGEST_FORMAT = 200;

    List<HostDefect> in(Build build) {
        List<HostDefect> defects = new ArrayList<>(unmatchedOnly(build).stream().toList());
        if (step().kind() == Step.Kind.SHELL || step().isLocal()) {
            Stream.of(
                            scriptCount(),
                            variableWithoutValue(),
                            shebang(),
                            exitCodes(),
                            scriptNotStarted(),
                            splitVariable(),
                            foreignTemplate())
                    .forEach(defect -> defect.ifPresent(defects::add));
        }
        return defects;
    }

    /** An {@code only} that names a source of no build may switch the step off on purpose, so only a near miss counts. */
    private Optional<HostDefect> unmatchedOnly(Build build) {
        List<Text> only = arguments().texts("only");
        if (only.stream().anyMatch(item -> !item.isKnown())
                || build.sources().stream()
                        .anyMatch(source -> !source.isKnown()
                                || only.stream().anyMatch(item -> item.chars().equals(source.address())))) {
            return Optional.empty();
        }
        return only.stream()
                .flatMap(item -> build.sources().stream()
                        .filter(source -> item.chars().endsWith("." + source.address())
                                || List.of(source.name(), source.type(), source.type() + ".*")
                                        .contains(item.chars()))
                        .map(source -> silent(
                                item.span(),
                                "`only` names no source of this build, so the step never runs",
                                "Write the source's type and name, and nothing else: `" + source.address() + "`.",
                                "Packer skips the step, without a warning")))
                .findFirst();
    }

    private Optional<HostDefect> scriptCount() {
        List<String> written = Step.SCRIPT_ARGUMENTS.stream()
                .filter(name -> arguments().attribute(name) != null)
                .toList();
        List<String> set = written.stream()
                .filter(name -> arguments().texts(name).stream().anyMatch(text -> text.onlyHole() == null))
                .toList();
        if (written.isEmpty() && step().block().body().attribute("override") == null) {
            return Optional.of(
                    refused(step().header(), "This step has no script", "Give it `inline`, `script` or `scripts`."));
        }
        return set.size() < 2
                ? Optional.empty()
                : Optional.of(refused(
                        spanOf(set.get(1)),
                        "A step cannot have both `" + set.get(0) + "` and `" + set.get(1) + "`",
                        "Move one of them to a step of its own."));
    }

    private Optional<HostDefect> variableWithoutValue() {
        return arguments().texts("environment_vars").stream()
                .map(GoTemplates::asHoles)
                .filter(item -> item.isKnown() && item.chars().indexOf('=') <= 0)
                .findFirst()
                .map(item -> refused(
                        item.span(),
                        "This item of `environment_vars` is not of the form `NAME=value`",
                        "Write the name, `=` and the value in one string."));
    }

    private Optional<HostDefect> shebang() {
        String shebang = arguments().chars("inline_shebang");
        if (!shebang.matches("(?s)#!.*|[a-z]+( .*)?")
                || !arguments().texts("execute_command").isEmpty()
                || arguments().paths("command", "inline").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(fails(
                spanOf("inline_shebang"),
                "`inline_shebang` does not start with the path of a program",
                "Write the whole path and leave out `#!`, as in `\"/bin/bash -e\"`.",
                "Packer puts `#!` before this text, and the system finds no such program",
                Consequence.REJECTED));
    }

    /** A script that says {@code exit 3}, or that ends in a test, may be meant to end with another status than 0. */
    private Optional<HostDefect> exitCodes() {
        List<String> codes = policy.validExitCodes();
        if (codes.isEmpty()
                || codes.contains("0")
                || codes.contains(StepPolicy.DISCONNECTED)
                || !codes.stream().allMatch(code -> code.matches("\\d+"))
                || arguments().isTrue("continue_on_error")) {
            return Optional.empty();
        }
        boolean choosesStatus = trace.scripts().stream()
                .flatMap(script -> Nodes.commandsIn(script.syntax().commands()).stream())
                .map(Node.Simple::words)
                .anyMatch(words -> words.size() == 2
                        && "exit".equals(words.get(0).plain())
                        && (words.get(1).plain() == null
                                || codes.contains(words.get(1).plain())));
        Optional<Behaviour> last =
                trace.commands().stream().reduce((earlier, later) -> later).map(Invocation::behaviour);
        if (choosesStatus
                || !trace.unread().isEmpty()
                || last.filter(command -> command.has(Behaviour.Trait.MAY_SAY_NO)
                                || (codes.contains("1") && command.effect() == Behaviour.Effect.READ))
                        .isPresent()) {
            return Optional.empty();
        }
        boolean isSure = last.filter(command -> command.effect() == Behaviour.Effect.UNKNOWN)
                .isEmpty();
        return Optional.of(fails(
                spanOf("valid_exit_codes"),
                "`valid_exit_codes` lacks 0, so the step fails when its script succeeds",
                "Add 0 to the list, which replaces the default `[0]`.",
                "The script ends with status 0, which is not in the list",
                isSure ? Consequence.REJECTED : Consequence.STUCK));
    }

    private Optional<HostDefect> scriptNotStarted() {
        List<Text> command = arguments().texts("execute_command");
        Set<String> fields = step().isLocal() ? Set.of("Script", "Command") : Set.of("Path");
        List<GoTemplates.Action> actions = command.stream()
                .flatMap(word -> GoTemplates.actionsIn(word).stream())
                .toList();
        boolean mayName = command.isEmpty()
                || command.stream().anyMatch(word -> !word.isKnown())
                || actions.stream().anyMatch(action -> action.field().isEmpty() || fields.contains(action.field()))
                || Stream.of("remote_path", "remote_file", "remote_folder")
                        .anyMatch(name -> arguments().attribute(name) != null)
                || (step().isLocal()
                        && actions.isEmpty()
                        && arguments().paths("command", "inline").isEmpty());
        String field = step().isLocal() ? "{{.Script}}" : "{{.Path}}";
        return mayName
                ? Optional.empty()
                : Optional.of(new HostDefect(
                        spanOf("execute_command"),
                        "`execute_command` lacks `" + field + "`, so the script never runs",
                        "Put `" + field + "` where the script's path belongs.",
                        Consequence.REJECTED,
                        List.of(new Note(spanOf("execute_command"), "Packer runs only this command"))));
    }

    /** Packer writes {@code A='x y'}, and in <code>sh -c '{{.Vars}} {{.Path}}'</code> those quotes close the outer ones. */
    private Optional<HostDefect> splitVariable() {
        Text command = step().isLocal() || arguments().attribute("env_var_format") != null
                ? null
                : arguments().text("execute_command");
        boolean isQuoted = command != null
                && GoTemplates.actionsIn(command).stream()
                        .filter(action -> action.field().equals("Vars"))
                        .limit(1)
                        .anyMatch(action -> command.chars()
                                .substring(0, action.start())
                                .matches("(?s)[^\"]*sh(?: -\\w+)* -\\w*c\\w* '[^']*"));
        return arguments().environment().entrySet().stream()
                .filter(variable -> isQuoted && variable.getValue().chars().matches("(?s)[^'\"\\\\]* [^'\"\\\\]*"))
                .findFirst()
                .map(
                        variable -> silent(
                                variable.getValue().span(),
                                "The blank in `" + variable.getKey()
                                        + "` ends the command after `-c`, so the script never runs",
                                "Leave `{{.Vars}}` outside quotes, as in `execute_command = \"sudo env {{.Vars}} {{.Path}}\"`.",
                                "Packer's quotes around the value close those of `execute_command`, and the shell only sets variables"));
    }

    private Optional<HostDefect> foreignTemplate() {
        return Stream.of("command", "inline")
                .flatMap(name -> arguments().texts(name).stream())
                .flatMap(line -> GoTemplates.actionsIn(line).stream()
                        .filter(action -> !action.field().isEmpty()
                                && FORMAT_OPTION
                                        .matcher(line.chars())
                                        .region(Math.max(0, action.start() - LONGEST_FORMAT), action.start())
                                        .find()))
                .findFirst()
                .map(action -> fails(
                        action.text().span(),
                        "Packer expands this template, so the program that it is meant for never gets it",
                        "Move the command to a file in `script`, whose text Packer leaves alone.",
                        "Packer puts a value of its own here, or `<no value>`",
                        Consequence.STUCK));
    }

    static HostDefect refused(Span at, String message, String help) {
        return new HostDefect(
                at,
                message,
                help,
                Consequence.REJECTED,
                List.of(new Note(at, "Packer refuses this, and builds nothing")));
    }

    private HostDefect fails(Span at, String message, String help, String cause, Consequence consequence) {
        return new HostDefect(at, message, help, consequence, List.of(new Note(at, cause), policy.afterFailure()));
    }

    private HostDefect silent(Span at, String message, String help, String cause) {
        return new HostDefect(
                at,
                message,
                help,
                policy.terms().ofLostWork(),
                List.of(new Note(at, cause), policy.afterFalseSuccess()));
    }

    private Span spanOf(String name) {
        Attribute argument = arguments().attribute(name);
        return argument == null ? step().header() : argument.span();
    }

    private Step step() {
        return policy.step();
    }

    private Arguments arguments() {
        return policy.arguments();
    }
}
