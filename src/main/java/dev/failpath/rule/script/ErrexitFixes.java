package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Trace;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The fixes for a script that goes on after a failure: {@code set -e} where that stops at nothing but real faults, and else
 * {@code || exit 1} on the one command.
 */
final class ErrexitFixes {
    /** A script that looks at statuses itself would be cut short before it gets to. */
    private static final Pattern HANDLES_STATUSES =
            Pattern.compile("\\$\\{?\\?|PIPESTATUS|set +\\+([a-z]*e|o +errexit)");

    private static final Pattern END_OF_STATEMENT = Pattern.compile("[ \\t]*(\\z|[\\r\\n;#\"]|\\\\n)");

    private final Trace trace;
    private final ScriptFixes edits;
    private final CommandRoles roles;
    private final Set<Span> statements = new HashSet<>();
    private final Set<Span> retried = new HashSet<>();
    private final Map<Edit, Fix> errexitByEdit = new HashMap<>();

    /** The options that let {@code set -e} get past what an earlier run left. Null if the script must not have it. */
    private final @Nullable List<Fix> companions;

    ErrexitFixes(AnalysedStep step) {
        this.trace = step.trace();
        this.edits = new ScriptFixes(step);
        this.roles = new CommandRoles(trace, step.resource().mayRunAgainOnItsTarget(step.provisioner()));
        trace.scripts().stream()
                .filter(script -> script.kind() != ScriptKind.NESTED)
                .forEach(script -> statements.addAll(script.syntax().statements()));
        trace.failures().stream()
                .filter(failure ->
                        failure.retried() && !failure.command().setting().tested())
                .forEach(failure -> retried.add(failure.command().span()));
        this.companions = companions();
    }

    Optional<Fix> fixFor(Invocation command) {
        // Stopping a script whose caller goes on would only move the finding to the call.
        if (command.location().callers().stream().anyMatch(trace.statusUses().uncheckedCalls()::contains)) {
            return Optional.empty();
        }
        Optional<Fix> alone = exitAfter(command);
        return errexitFor(command).map(fix -> fix.orElse(alone)).or(() -> alone);
    }

    private @Nullable List<Fix> companions() {
        if (!retried.isEmpty()
                || trace.failures().stream().anyMatch(ErrexitFixes::isHandledLater)
                || roles.forbidsErrexit()
                || trace.statusUses().hasUncheckedAnswer()
                || trace.scripts().stream()
                        .anyMatch(script ->
                                HANDLES_STATUSES.matcher(script.text().chars()).find())) {
            return null;
        }
        List<Fix> options = new ArrayList<>();
        for (Invocation command : roles.mayFailOnGoodRun()) {
            Optional<Fix> option = Fix.adding(command, Behaviour.Options::rerun, "");
            if (option.isEmpty()
                    || command.setting().quiet()
                    || command.behaviour().has(Behaviour.Trait.MAY_SAY_NO)
                    || trace.statusUses().observed().contains(command.span())) {
                return null;
            }
            options.add(option.get());
        }
        return options;
    }

    /** As in {@code x=$(command); if [ -z "$x" ]; ...}. */
    private static boolean isHandledLater(Failure failure) {
        return !failure.command().setting().tested()
                && failure.endings().stream().anyMatch(ending -> ending.handling() == Failure.Handling.TESTED);
    }

    private Optional<Fix> errexitFor(Invocation command) {
        List<Fix> options = companions;
        return options == null
                ? Optional.empty()
                : edits.atTopOfScript(command.location(), "set -e")
                        .map(top -> errexitByEdit.computeIfAbsent(top, unused -> errexit(top, options)));
    }

    private static Fix errexit(Edit top, List<Fix> options) {
        List<Edit> edits = new ArrayList<>(List.of(top));
        options.forEach(option -> edits.addAll(option.edits()));
        return new Fix(
                "start the script with `set -e`"
                        + options.stream()
                                .map(option -> ", and " + option.title())
                                .distinct()
                                .collect(Collectors.joining()),
                "the first command that fails then ends the script, and fails the step",
                edits);
    }

    private Optional<Fix> exitAfter(Invocation command) {
        Span span = command.span();
        Invocation.Setting setting = command.setting();
        boolean isSound = statements.contains(span)
                && !(setting.tested() || setting.captured() || setting.background())
                && !retried.contains(span)
                && !roles.comesBeforeTeardown(command)
                && !roles.mayFailOnGoodRun(command)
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
