package dev.failpath.rule.script;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.function.Consumer;

public final class SecretInCommand extends Rule {
    public SecretInCommand() {
        super("secret-in-command", Severity.WARNING, "A sensitive value is spliced into a local-exec command");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        for (Text secret : step.secrets()) {
            report.accept(
                    Finding.of(
                                    this,
                                    secret.span(),
                                    "This sensitive value is printed if the command fails",
                                    "Pass it in `environment = { SECRET = ... }`, and write `\"$SECRET\"` in the command.")
                            .in(provisioner)
                            .withCause(provisioner.header())
                            .withPath(
                                    List.of(
                                            new Note(
                                                    secret.span(),
                                                    "Terraform writes the value into the text of the command"),
                                            new Note(
                                                    provisioner.header(),
                                                    "The command fails, and the error quotes all of it, whatever `sensitive` and `quiet` say"))));
        }
    }
}
