package dev.failpath.harness.script;

import dev.failpath.harness.PipelineStep;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The script of a ShellScript or a Run step, as it is written.
 *
 * @param owner the mapping that has the script under {@code key}
 * @param isUnrendered see {@link PipelineDocument#isUnrendered}
 */
public record StepScript(PipelineStep step, Yaml owner, String key, boolean isUnrendered) {
    private static final String RUN = "Run";

    /** Returns empty for a step of another type, and for one that has no script yet. */
    static Optional<StepScript> of(PipelineStep step, Set<Path> unrendered) {
        Yaml spec = step.written().get("spec");
        Yaml source = spec.get("source");
        boolean isRun = step.type().equals(RUN);
        boolean isInline = source.get("spec", "script").isPresent();
        Yaml owner = isRun || !isInline ? spec : source.get("spec");
        String key = isRun ? "command" : isInline ? "script" : "source";
        Yaml value = owner.get(key);
        boolean hasScript = value instanceof Yaml.Scalar
                ? !value.text().isBlank()
                : key.equals("source")
                        && !List.of("", "Inline").contains(value.get("type").text());
        return hasScript && (isRun || step.type().equals("ShellScript"))
                ? Optional.of(new StepScript(
                        step,
                        owner,
                        key,
                        unrendered.contains(value.span().file().path())))
                : Optional.empty();
    }

    Yaml value() {
        return owner.get(key);
    }

    /** Returns where the script, or the reference to its file, is written. */
    public Span span() {
        return value().span();
    }

    boolean isRunStep() {
        return step.type().equals(RUN);
    }

    Yaml setting(String name) {
        return step.written().get("spec", name);
    }

    /** Whether the script is given only when the pipeline starts, so that there is nothing to mend in the file. */
    public boolean isRuntimeInput() {
        return ScriptExpressions.isRuntimeInput(value().text());
    }

    /** Whether the step runs in a clone of the codebase, and so may run scripts of the project. */
    public boolean hasCodebase() {
        return isRunStep()
                && step.writtenStage().get("spec", "cloneCodebase").text().equals("true");
    }

    /** Returns the {@code shell}, or the default of the step's type. */
    String shell() {
        String written = setting("shell").text();
        return !written.isEmpty() ? written : isRunStep() ? "Sh" : "Bash";
    }

    boolean runsSh() {
        return shell().equalsIgnoreCase("Sh");
    }

    /** Returns the key {@code outputVariables} of a ShellScript step that has any. */
    Optional<Span> outputs() {
        return isRunStep() || outputNames().isEmpty()
                ? Optional.empty()
                : Optional.of(step.written().get("spec").spanOf("outputVariables"));
    }

    List<String> outputNames() {
        return setting("outputVariables").items().stream()
                .map(output -> output.get("value").text())
                .filter(name -> name.matches("[A-Za-z_]\\w*"))
                .toList();
    }

    Text textOf(Yaml.Scalar scalar) {
        return new ScriptExpressions(step, isUnrendered).in(scalar);
    }

    /** Whether a user of a template has given the script, in its {@code templateInputs}. */
    private boolean isTemplateInput() {
        Span name = keySpan();
        return !name.file().equals(span().file()) || span().start() < name.start() || span().line() > name.line() + 1;
    }

    private Span keySpan() {
        return Objects.requireNonNull(owner.entries().get(key)).key();
    }

    /** Returns the first line of the host. Each script that is given to a template is a host of its own. */
    Span header() {
        if (!isTemplateInput()) {
            return step.typeSpan();
        }
        Span line = span().file().lineSpan(span().line());
        return new Span(line.file(), line.end() - line.text().stripLeading().length(), line.end());
    }

    HostDeclaration declaration(String address) {
        Span header = header();
        Span whole = header.file().equals(span().file())
                ? new Span(
                        header.file(), Math.min(header.start(), span().start()), Math.max(header.end(), span().end()))
                : header;
        return new DeclaredHost(
                HostKind.HARNESS,
                "step",
                address,
                1,
                header,
                whole,
                List.of(span()),
                List.of(isTemplateInput() ? header : keySpan()));
    }
}
