package dev.failpath.cli;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.MissingResourceError;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootArguments;
import dev.failpath.terraform.config.ProviderData;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Uses a second core to get the parsers and the tables ready, while the first reads the options and the files. */
final class Preload {
    private Preload() {}

    static void start() {
        Thread thread = new Thread(Preload::run, "failpath-preload");
        thread.setDaemon(true);
        thread.start();
    }

    /** Reading a tiny module and a tiny script loads the classes and the tables that every real one needs. */
    private static void run() {
        Hcl.parseFile(new SourceFile(Path.of("main.tf"), "a \"b\" {\n  c = \"${d.e}\"\n}\n"), BlockShape.CONSTANTS);
        Text script = Text.written(new SourceFile(Path.of("script"), "mkdir \"$a\"\nb\n").whole());
        try {
            new ScriptAnalyser(CommandTable.builtIn())
                    .trace(List.of(new MachineAction.Run(
                            new Launch(new Launch.Executable(script), Map.of(), script, path -> null, script.span()))));
            BootArguments.preload();
            ProviderData.preload();
        } catch (MissingResourceError missing) {
            // The run meets the same error when it needs a table, and reports it then.
        }
    }
}
