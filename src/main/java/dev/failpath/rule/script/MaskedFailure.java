package dev.failpath.rule.script;

import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.rule.script.fix.ErrexitFixes;
import dev.failpath.shell.Dialect;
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
        Map<Span, List<LostWork>> byScript = new LinkedHashMap<>();
        for (LostWork lost : host.lostWork(LostWork.Kind.MASKED)) {
            byScript.computeIfAbsent(
                            host.analysis().scriptAt(lost.ending().blamed().location()), unused -> new ArrayList<>())
                    .add(lost);
        }
        if (byScript.isEmpty()) {
            return;
        }
        ErrexitFixes fixes = ErrexitFixes.of(host);
        byScript.forEach((script, all) -> {
            // If the script lacks `set -e`, that is the one cause of all its findings, even of a failure lost in a
            // pipeline.
            boolean checksNothing = all.stream().anyMatch(lost -> lost.ending().loss() == Failure.Loss.NEXT_COMMAND);
            MaskedFailureHelp help = MaskedFailureHelp.of(host, fixes, all);
            for (LostWork lost : all) {
                Failure.Loss loss = lost.ending().loss();
                report.accept(finding(lost, help.forPlace(lost.ending()), host)
                        .withWeight(
                                !lost.isMinor()
                                                && fixes.framesWork(
                                                        lost.ending().blamed())
                                        ? LostWork.Weight.SUPPORTING
                                        : lost.weight())
                        .withFix(
                                loss == Failure.Loss.NEXT_COMMAND
                                        ? fixes.fixFor(lost.ending().blamed())
                                        : Optional.empty())
                        .withCause(new SameLoss(script, checksNothing ? Failure.Loss.NEXT_COMMAND : loss)));
            }
        });
    }

    private Finding finding(LostWork lost, String help, ScriptHost host) {
        Failure.Ending ending = lost.ending();
        Invocation command = ending.blamed();
        String name = "`" + command.label() + "`";
        String where = ending.presumed() ? " on a machine that has an earlier version" : "";
        return Finding.of(this, command.span(), "If " + name + " fails" + where + ", the step still succeeds", help)
                .withConsequence(host.failurePolicy().terms().ofLostWork())
                .noteIf(lost.isMinor() || isOnlyUnderDash(ending, host))
                .inHost(host.declaration())
                .withRelated(ignoredShebang(command, host))
                .withPath(FailurePaths.from(
                        host,
                        command.location(),
                        new Note(command.span(), name + " fails, " + loss(ending.loss())),
                        new Note(
                                Objects.requireNonNullElse(ending.last(), command.span()),
                                "The script ends with status 0"),
                        host.failurePolicy().afterFalseSuccess()));
    }

    /** Whether the status is lost only because dash misreads {@code &>} or {@code [[ ]]}, on a machine that seems to have bash. */
    private static boolean isOnlyUnderDash(Failure.Ending ending, ScriptHost host) {
        return host.analysis().shIsBash()
                && (ending.loss() == Failure.Loss.BASH_TEST
                        || (ending.loss() == Failure.Loss.BACKGROUND
                                && host.trace().bashisms().stream()
                                        .anyMatch(use -> ending.blamed()
                                                .span()
                                                .contains(use.bashism().span()))));
    }

    /** Under {@code bash FILE} or {@code . FILE}, the {@code -e} in the file's first line is only a comment. */
    private static List<Note> ignoredShebang(Invocation command, ScriptHost host) {
        return command.location().kind() != ScriptKind.FILE || command.usage().errexit()
                ? List.of()
                : host.trace().scripts().stream()
                        .filter(script -> script.location().script().equals(command.script()))
                        .limit(1)
                        .flatMap(script -> Dialect.shebangOf(script.text()).stream())
                        .filter(word -> word.chars().matches("-[a-z]*e[a-z]*"))
                        .map(option -> new Note(
                                option.span(),
                                "This `-e` has no effect, since the file is given to a shell as an argument"))
                        .toList();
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
            case ONLY_WAITED -> "and the script waits, but does not try it again";
            case ONLY_NOTED -> "and the script sets a variable that never decides its status";
            case STALE_STATUS -> "and the script exits with the last status, which by then is 0";
            case BASH_TEST -> "and the check for that is bash syntax, which is always false under dash";
        };
    }
}
