package dev.failpath.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** {@code failpath completion}. */
final class CompletionCommand implements Command {
    @Override
    public String name() {
        return "completion";
    }

    @Override
    public String summary() {
        return "Print a completion script for bash and zsh";
    }

    @Override
    public void describe(CommandSpec spec) {}

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        CommandLine all = Commands.parserOf(Commands.ALL.get(0)).setCommandName("failpath");
        Commands.ALL.forEach(command ->
                all.addSubcommand(command.name(), Commands.parserOf(command).setCommandName(command.name())));
        console.out().write(AutoComplete.bash("failpath", all));
        return PASSED;
    }
}
