package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.function.Consumer;

public final class CrlfScript extends Rule {
    public CrlfScript() {
        super("crlf-script", Severity.WARNING, "Carriage returns reach a POSIX shell");
    }

    @Override
    public boolean isAboutWholeFile() {
        return true;
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        for (ScriptLocation first : step.trace().carriageReturns()) {
            String ends =
                    first.span().file().text().startsWith("\r\n", first.span().start()) ? "CRLF" : "CR";
            report.accept(
                    Finding.of(
                                    this,
                                    first.span(),
                                    "This script has " + ends + " line ends, which the shell does not understand",
                                    "Save the file with LF line ends, and keep it so with `* text=auto eol=lf` in `.gitattributes`.")
                            .in(step.provisioner())
                            .withCause(first.span().file())
                            .withPath(
                                    FailurePaths.from(
                                            step.provisioner(),
                                            first,
                                            new Note(
                                                    first.span(),
                                                    "The carriage return joins the last word of each line, so commands fail or act on the wrong name"))));
        }
    }
}
