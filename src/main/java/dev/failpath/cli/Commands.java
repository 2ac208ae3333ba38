package dev.failpath.cli;

import dev.failpath.project.options.UsageException;
import dev.failpath.source.Bundled;
import dev.failpath.source.Crash;
import dev.failpath.source.MissingResourceError;
import dev.failpath.source.Spelling;
import dev.failpath.source.Workers;
import dev.failpath.terraform.deploy.InvalidDeploymentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Picks the subcommand, and turns whatever goes wrong into one line and an exit status. */
record Commands(Console console) {
    private static final Command DEFAULT = new CheckCommand();
    static final List<Command> ALL = List.of(
            DEFAULT,
            new SimulateCommand(),
            new InitCommand(),
            new LspCommand(),
            new RulesCommand(),
            new ExplainCommand(),
            new CompletionCommand());

    static String version() {
        return Bundled.read("failpath-version.txt").strip();
    }

    /** Even a report parses files, to mask their secrets, so all of a run needs a worker's stack. */
    int run(List<String> arguments) {
        return Workers.call(() -> statusOf(arguments));
    }

    private int statusOf(List<String> arguments) {
        try {
            int status = dispatch(arguments);
            console.out().flush();
            return status;
        } catch (CommandLine.UnmatchedArgumentException unmatched) {
            console.printError(explain(unmatched));
        } catch (CommandLine.ParameterException
                | UsageException
                | InvalidDeploymentException
                | InvalidPathException mistake) {
            console.printError(String.valueOf(mistake.getMessage()));
        } catch (MissingResourceError missing) {
            console.printError(String.valueOf(missing.getMessage()));
        } catch (IOException unwritable) {
            // A reader such as `head` that has seen enough is no news to the user.
            if (!"Broken pipe".equals(unwritable.getMessage())) {
                console.printError("cannot write the report: " + unwritable.getMessage());
            }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            console.printError("internal error: " + Crash.describe(crash));
        }
        return Command.COULD_NOT_RUN;
    }

    private int dispatch(List<String> arguments) throws IOException {
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        Command named = ALL.stream()
                .filter(command -> command.name().equals(first))
                .findFirst()
                .orElse(null);
        if (named == null && !first.isEmpty()) {
            rejectMisspeltCommand(first);
        }
        Command command = named == null ? DEFAULT : named;
        List<String> words = CheckCommand.withHookPaths(
                arguments.subList(named == null ? 0 : 1, arguments.size()), console.workingFolder());
        CommandLine line = parserOf(command);
        ParseResult parsed = line.parseArgs(words.toArray(String[]::new));
        if (parsed.isVersionHelpRequested()) {
            console.out().write("failpath " + version() + "\n");
        } else if (parsed.isUsageHelpRequested()) {
            console.out().write((named == null ? overview() : "") + line.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else {
            return command.run(Arguments.of(parsed), console);
        }
        return Command.PASSED;
    }

    private void rejectMisspeltCommand(String word) {
        Spelling.nearest(word, ALL.stream().map(Command::name).toList())
                .filter(meant -> !Files.exists(console.workingFolder().resolve(word)))
                .ifPresent(meant -> {
                    throw new UsageException(
                            "no such command, file or folder: " + word + "; did you mean " + meant + "?");
                });
    }

    static CommandLine parserOf(Command command) {
        CommandSpec spec = CommandSpec.create().name("failpath " + command.name());
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
        spec.usageMessage()
                .description(command.summary() + ".%n")
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100);
        command.describe(spec);
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        return new CommandLine(spec);
    }

    private static String overview() {
        StringBuilder text = new StringBuilder(
                "failpath shows what happens when a provisioner, or another script of your infrastructure code, fails.\n\nCommands:\n");
        ALL.forEach(command -> text.append("  %-11s %s%s\n"
                .formatted(command.name(), command.summary(), command.equals(DEFAULT) ? " (the default)" : "")));
        return text.append('\n').toString();
    }

    private static String explain(CommandLine.UnmatchedArgumentException unmatched) {
        String word = unmatched.getUnmatched().isEmpty()
                ? ""
                : unmatched.getUnmatched().get(0);
        if (!word.startsWith("-")) {
            return "unexpected argument: " + word;
        }
        String flag = word.split("=", -1)[0];
        return "unknown option: " + flag
                + Spelling.nearest(
                                flag,
                                unmatched
                                        .getCommandLine()
                                        .getCommandSpec()
                                        .optionsMap()
                                        .keySet())
                        .map(meant -> "; did you mean " + meant + "?")
                        .orElse("; see failpath --help");
    }
}
