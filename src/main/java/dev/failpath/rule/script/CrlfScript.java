package dev.failpath.rule.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import java.util.function.Consumer;

public final class CrlfScript extends ScriptRule {
    public CrlfScript() {
        super("crlf-script", Severity.WARNING, "Carriage returns reach a POSIX shell");
    }

    @Override
    public Consequence consequence() {
        return Consequence.STUCK;
    }

    @Override
    public boolean isAboutWholeFile() {
        return true;
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (ScriptLocation first : host.trace().carriageReturns()) {
            String lineEnds =
                    first.span().file().text().startsWith("\r\n", first.span().start()) ? "CRLF" : "CR";
            report.accept(
                    Finding.of(
                                    this,
                                    first.span(),
                                    "This script has " + lineEnds + " line ends, which the shell does not understand",
                                    "Save the file with LF line ends, and keep it so with `* text=auto eol=lf` in `.gitattributes`.")
                            .inHost(host.declaration())
                            .withCause(new Cause.File(first.span().file().path()))
                            .withPath(
                                    FailurePaths.from(
                                            host,
                                            first,
                                            new Note(
                                                    first.span(),
                                                    "The carriage return joins the last word of each line, so commands fail or act on the wrong name"))));
        }
    }
}
