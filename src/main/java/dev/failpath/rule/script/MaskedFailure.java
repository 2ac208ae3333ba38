package dev.failpath.rule.script;

import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

public final class MaskedFailure extends ScriptRule {
    private record SameLoss(Span script, Failure.Loss loss) implements Cause {}

    public MaskedFailure() {
        super("masked-failure", Severity.WARNING, "A command that matters can fail while the step succeeds");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().ignoresErrors()) {
            return;
        }
        List<Failure.Ending> masked = host.trace().failures().stream()
                .flatMap(failure -> failure.masked().stream())
                .toList();
        Map<Span, List<Failure.Ending>> byScript = new LinkedHashMap<>();
        for (Failure.Ending ending : masked) {
            byScript.computeIfAbsent(host.analysis().scriptAt(ending.blamed().location()), unused -> new ArrayList<>())
                    .add(ending);
        }
        if (masked.isEmpty()) {
            return;
        }
        ErrexitFixes fixes = ErrexitFixes.of(host);
        MaskedFailureRanking weights = MaskedFailureRanking.of(host.trace());
        byScript.forEach((script, endings) -> {
            // If the script lacks `set -e`, that is the one cause of all its findings, even of a failure lost in a
            // pipeline.
            boolean checksNothing = endings.stream().anyMatch(ending -> ending.loss() == Failure.Loss.NEXT_COMMAND);
            endings.forEach(ending -> report.accept(finding(ending, checksNothing, host)
                    .withSeverity(weights.isMinor(ending) ? Severity.NOTE : Severity.WARNING)
                    .withFix(
                            ending.loss() == Failure.Loss.NEXT_COMMAND
                                    ? fixes.fixFor(ending.blamed())
                                    : Optional.empty())
                    .withCause(new SameLoss(script, checksNothing ? Failure.Loss.NEXT_COMMAND : ending.loss()))));
        });
    }

    /**
     * The finding is shown at the first command, where the fix starts. Its message also names a later command that
     * matters more.
     */
    @Override
    public Finding primaryOf(List<Finding> places) {
        Finding worst = worstOf(places);
        if (worst.severity() == Severity.NOTE) {
            return worst;
        }
        Finding first = places.stream()
                .filter(place -> !MaskedFailureRanking.isQuotedLine(commandOf(place)))
                .findFirst()
                .orElse(worst);
        List<Invocation> mostSerious = places.stream()
                .filter(place -> place.severity() == worst.severity())
                .map(MaskedFailure::commandOf)
                .toList();
        return first.withSeverity(worst.severity())
                .withText(
                        message("`" + commandOf(first).label() + "`"
                                + MaskedFailureRanking.moreImportant(commandOf(first), mostSerious)),
                        first.help());
    }

    private static Invocation commandOf(Finding finding) {
        return Objects.requireNonNull(finding.command());
    }

    private static String message(String commands) {
        return "If " + commands + " fails, the step still succeeds";
    }

    private Finding finding(Failure.Ending ending, boolean checksNothing, ScriptHost host) {
        Invocation command = ending.blamed();
        String name = "`" + command.label() + "`";
        Span last = ending.last();
        return Finding.of(this, command.span(), message(name), help(ending.loss(), checksNothing))
                .withCommand(command)
                .inHost(host.declaration())
                .withPath(FailurePaths.from(
                        host,
                        command.location(),
                        new Note(command.span(), name + " fails, " + loss(ending.loss())),
                        new Note(last != null ? last : command.span(), "The script ends with status 0"),
                        host.failurePolicy().afterFalseSuccess()));
    }

    private static String loss(Failure.Loss loss) {
        return switch (loss) {
            case NEXT_COMMAND -> "and the shell goes on to the next command";
            case SUSPENDED_ERREXIT -> "in a function that is called as a condition, where `set -e` does not apply";
            case AND_LIST -> "left of `&&`, where even `set -e` does not stop the script";
            case PIPELINE -> "but a pipeline has the status of its last command";
            case SUBSTITUTION -> "inside `$(...)`, and the command around it has a status of its own";
            case BACKGROUND -> "in the background, and nothing collects its status";
            case WRAPPER -> "but the command that runs it does not pass that on";
            case LAST_ATTEMPT -> "on every attempt, and the loop ends as if it had succeeded";
            case ONLY_REPORTED -> "and the script prints an error, but does not exit";
            case ONLY_NOTED -> "and the script sets a variable that never decides its status";
            case STALE_STATUS -> "and the script exits with the last status, which by then is 0";
            case BASH_TEST -> "and the check for that is bash syntax, which is always false under dash";
        };
    }

    private static String help(Failure.Loss loss, boolean checksNothing) {
        String advice =
                switch (loss) {
                    case NEXT_COMMAND -> "Start the script with `set -e`, or put `|| exit 1` after the command.";
                    case SUSPENDED_ERREXIT -> "Put `|| return 1` after the command.";
                    case AND_LIST ->
                        "Give each command a line of its own under `set -e`, or end the list with `|| exit 1`.";
                    case PIPELINE ->
                        "Write the output to a file or a variable first, or run under bash with `set -o pipefail`.";
                    case SUBSTITUTION ->
                        "Assign it on a line of its own, as in `value=$(...)`, and use `$value` after that.";
                    case BACKGROUND -> "Keep the job's id with `pid=$!`, and collect its status with `wait \"$pid\"`.";
                    case WRAPPER -> "End `-exec` with `{} +`, or loop over the files in the script.";
                    case LAST_ATTEMPT -> "Exit with status 1 when the last attempt has failed.";
                    case ONLY_REPORTED -> "Put `exit 1` after the message.";
                    case ONLY_NOTED ->
                        "Exit with status 1 at the end if the variable is set. One that is set inside a pipeline is lost with it.";
                    case STALE_STATUS -> "Write `exit 1`.";
                    case BASH_TEST -> "Test the status with `[ ]`, or run the script under bash.";
                };
        return checksNothing && loss != Failure.Loss.NEXT_COMMAND ? advice + " The script needs `set -e` too." : advice;
    }
}
