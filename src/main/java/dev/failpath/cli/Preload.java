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
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Parses and interprets a small sample on a second core, while the first reads the options and searches for files. The
 * parsers build their automata as they meet each construct, so the sample holds the common ones.
 */
final class Preload {
    private static final String MODULE = """
            # comment
            variable "name" {
              type    = list(string)
              default = ["a", "b"]
            }

            resource "terraform_data" "example" {
              count = var.on ? 1 : 0
              input = { key = local.value[0] }

              provisioner "local-exec" {
                when    = destroy
                command = "./run --id ${self.input} https://example.com/a.tgz"
              }
              provisioner "local-exec" {
                command = <<-EOT
                  kubectl apply -f ${path.module}/app.yaml
                EOT
              }
            }
            """;
    private static final String SCRIPT = "mkdir \"$a\"\nb --c ./d\n";

    private Preload() {}

    static void start() {
        Thread thread = new Thread(Preload::run, "failpath-preload");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        Hcl.parseFile(new SourceFile(Path.of("main.tf"), MODULE), BlockShape.CONSTANTS);
        Text script = Text.written(new SourceFile(Path.of("script"), SCRIPT).whole());
        try {
            new ScriptAnalyser(CommandTable.builtIn())
                    .trace(List.of(new MachineAction.Run(
                            new Launch(new Launch.Executable(script), Map.of(), script, path -> null, script.span()))));
        } catch (MissingResourceError missing) {
            // The run meets the same error when it needs a table, and reports it then.
        }
    }
}
