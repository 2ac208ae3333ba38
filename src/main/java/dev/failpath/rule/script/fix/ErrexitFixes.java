package dev.failpath.rule.script.fix;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the fixes for a script that goes on after a failure: {@code set -e} if that would stop only at real failures,
 * and else {@code || exit 1} after the one command.
 */
public final class ErrexitFixes {
    /** Matches a script that reads exit statuses itself. {@code set -e} would end it before it gets to read them. */
    private static final Pattern HANDLES_STATUSES =
            Pattern.compile("\\$\\{?\\?|PIPESTATUS|set +\\+([a-z]*e|o +errexit)");

    private static final Pattern END_OF_STATEMENT = Pattern.compile("[ \\t]*(\\z|[\\r\\n;#\"]|\\\\n)");

    private final Trace trace;
    private final ScriptFixes edits;
    private final StopHazards hazards;
    private final Set<Span> statements;
    private final Set<Span> retried;
    private final Map<Edit, Fix> errexitByEdit = new HashMap<>();

    /**
     * The options, such as {@code mkdir -p}, that let the script get past what an earlier run left once it has {@code
     * set -e}. Null if the script must not get {@code set -e}.
     */
    private final @Nullable List<Fix> rerunOptions;

    private ErrexitFixes(
            ScriptHost host,
            StopHazards hazards,
            Set<Span> statements,
            Set<Span> retried,
            @Nullable List<Fix> rerunOptions) {
        this.trace = host.trace();
        this.edits = new ScriptFixes(host);
        this.hazards = hazards;
        this.statements = statements;
        this.retried = retried;
        this.rerunOptions = rerunOptions;
    }

    public static ErrexitFixes of(ScriptHost host) {
        Trace trace = host.trace();
        StopHazards hazards = StopHazards.of(trace, host.rerunPolicy().reusesMachine());
        Set<Span> statements = trace.scripts().stream()
                .filter(script -> script.kind() != ScriptKind.NESTED)
                .flatMap(script -> script.syntax().statements().stream())
                .collect(Collectors.toSet());
        Set<Span> retried = trace.failures().stream()
                .filter(failure ->
                        failure.retried() && !failure.command().usage().tested())
                .map(failure -> failure.command().span())
                .collect(Collectors.toSet());
        return new ErrexitFixes(
                host, hazards, statements, retried, retried.isEmpty() ? rerunOptions(trace, hazards) : null);
    }

    public Optional<Fix> fixFor(Invocation command) {
        // If a script's caller ignores its status, making the script stop would only move the finding to the call.
        if (command.location().callers().stream().anyMatch(trace.statusUses().uncheckedCalls()::contains)) {
            return Optional.empty();
        }
        Optional<Fix> alone = exitAfter(command);
        return errexitFor(command).map(fix -> fix.withFallback(alone)).or(() -> alone);
    }

    /** Whether {@code set -e}, with {@link #optionsForErrexit}, would stop only at real failures. */
    public boolean allowsErrexit() {
        return rerunOptions != null;
    }

    /** Returns the options that the script needs beside {@code set -e}, as in ", and add `-p` to `mkdir`". */
    public String optionsForErrexit() {
        return rerunOptions == null ? "" : titlesOf(rerunOptions);
    }

    public boolean errexitCovers(Invocation command) {
        return rerunOptions != null
                && rerunOptions.stream().anyMatch(option -> command.span().equals(option.command()));
    }

    public boolean framesWork(Invocation command) {
        return hazards.framesWork(command);
    }

    public boolean mayFailHarmlessly(Invocation command) {
        return hazards.mayFailHarmlessly(command);
    }

    public @Nullable Invocation teardownAfter(Invocation command) {
        return hazards.teardownAfter(command);
    }

    private static String titlesOf(List<Fix> options) {
        return options.stream()
                .map(option -> ", and " + option.title())
                .distinct()
                .collect(Collectors.joining());
    }

    private static @Nullable List<Fix> rerunOptions(Trace trace, StopHazards hazards) {
        if (trace.failures().stream().anyMatch(ErrexitFixes::isHandledLater)
                || hazards.forbidsErrexit()
                || trace.statusUses().passesHarmlessFailure()
                || trace.scripts().stream()
                        .anyMatch(script ->
                                HANDLES_STATUSES.matcher(script.text().chars()).find())) {
            return null;
        }
        List<Fix> options = new ArrayList<>();
        for (Invocation command : hazards.mayFailHarmlessly()) {
            Optional<Fix> option = Fix.addingOption(command, Behaviour.Options::rerun, "");
            if (option.isEmpty()
                    || command.usage().quiet()
                    || command.behaviour().has(Behaviour.Trait.MAY_SAY_NO)
                    || trace.statusUses().observed().contains(command.span())) {
                return null;
            }
            options.add(option.get());
        }
        return options;
    }

    /** Whether a later test handles the failure, as in {@code x=$(command); if [ -z "$x" ]; ...}. */
    private static boolean isHandledLater(Failure failure) {
        return !failure.command().usage().tested()
                && failure.endings().stream().anyMatch(ending -> ending.handling() == Failure.Handling.TESTED);
    }

    private Optional<Fix> errexitFor(Invocation command) {
        List<Fix> options = rerunOptions;
        return options == null
                ? Optional.empty()
                : edits.atTopOfScript(command.location(), "set -e")
                        .map(top -> errexitByEdit.computeIfAbsent(top, unused -> errexit(top, options)));
    }

    private static Fix errexit(Edit top, List<Fix> options) {
        List<Edit> edits = new ArrayList<>(List.of(top));
        options.forEach(option -> edits.addAll(option.edits()));
        return new Fix(
                "start the script with `set -e`" + titlesOf(options),
                "the first command that fails then ends the script, and fails the step",
                edits);
    }

    private Optional<Fix> exitAfter(Invocation command) {
        Span span = command.span();
        Invocation.Usage setting = command.usage();
        boolean isSound = statements.contains(span)
                && !(setting.tested() || setting.captured() || setting.background())
                && !retried.contains(span)
                && !hazards.comesBeforeTeardown(command)
                && !hazards.mayFailHarmlessly(command)
                && edits.isInScript(span)
                && END_OF_STATEMENT
                        .matcher(span.file().text())
                        .region(span.end(), span.file().text().length())
                        .lookingAt();
        String name = "`" + command.label() + "`";
        return !isSound
                ? Optional.empty()
                : Optional.of(new Fix(
                        Fix.Kind.EXIT_ON_FAILURE,
                        "put `|| exit 1` after " + name,
                        "a failure of " + name + " then ends the script, and fails the step",
                        List.of(Edit.after(span, " || exit 1")),
                        span,
                        null));
    }
}
