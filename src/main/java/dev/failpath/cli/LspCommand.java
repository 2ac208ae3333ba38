package dev.failpath.cli;

import dev.failpath.check.CheckOptions;
import dev.failpath.lsp.Server;
import dev.failpath.lsp.ServerOptions;
import dev.failpath.project.options.ReadOptions;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** {@code failpath lsp}. */
final class LspCommand implements Command {
    @Override
    public String name() {
        return "lsp";
    }

    @Override
    public String summary() {
        return "Run the language server for an editor, over standard input and output";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.addOption(Options.ruleList("--enable", "Turn a rule on. Repeat it, or separate rules with commas."));
        spec.addOption(Options.ruleList("--disable", "Turn a rule off."));
        spec.addOption(Options.single("--baseline", "FILE", "Leave out the findings that it lists."));
        Options.describeSettings(spec);
        spec.addOption(Options.flag("--stdio", "Changes nothing. Some editors add it."));
        spec.usageMessage().footer("%nA relative FILE starts from the editor's workspace folder.");
    }

    /** The protocol asks for status 1 if the editor leaves without {@code shutdown}. */
    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        // LSP4J logs a malformed message, by default with a stack trace.
        System.setProperty("java.util.logging.SimpleFormatter.format", "failpath: %5$s%n");
        ReadOptions read = Options.readOptions(arguments, console);
        CheckOptions check = Options.checkOptions(arguments, console, read.workingFolder());
        return Server.serve(
                        new ServerOptions(Commands.version(), read, check),
                        console.in(),
                        new FileOutputStream(FileDescriptor.out))
                ? PASSED
                : FOUND_FAULTS;
    }
}
