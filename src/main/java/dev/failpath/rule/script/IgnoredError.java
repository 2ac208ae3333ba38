package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.rule.script.fix.ErrexitFixes;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class IgnoredError extends ScriptRule {
    public IgnoredError() {
        super("ignored-error", Severity.WARNING, "Errors are ignored on a critical step");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        FailurePolicy policy = host.failurePolicy();
        FailurePolicy.Setting ignoring = policy.errorsIgnoredBy();
        if (ignoring == null) {
            return;
        }
        List<Invocation> work = host.trace().work();
        boolean hasUnreadWork = !host.trace().unread().isEmpty() || host.hasOtherWork();
        if (work.isEmpty() && !hasUnreadWork) {
            return;
        }
        Optional<Invocation> leaking = work.stream()
                .filter(command -> policy.isCleanup() && command.behaviour().stakes() == Behaviour.Stakes.LEAK)
                .findFirst();
        Optional<Invocation> named = leaking.or(
                () -> work.stream().max(Comparator.comparing(LostWork.Weight::of, LostWork.Weight.LEAST_FIRST)));
        String what = named.map(command -> "`" + command.label() + "`").orElse("this step");
        Note fails = new Note(
                named.map(Invocation::span).orElse(host.declaration().header()),
                named.isPresent() ? what + " fails" : "The step fails");
        Note dropped = new Note(ignoring.span(), "The error is dropped, without a warning");
        Note recorded = policy.afterFalseSuccess();
        String message = leaking.isPresent()
                ? "A failure of " + what + " is ignored, so the cleanup can be lost for good"
                : "A failure of " + what + " is ignored, and the " + policy.runName() + " succeeds";
        report.accept(Finding.of(this, ignoring.span(), message, help(ignoring, host))
                .withConsequence(policy.terms().ofLostWork())
                .noteIf(policy.isCleanup() || !hasCriticalWork(host, hasUnreadWork))
                .inHost(host.declaration())
                .withPath(named.map(command -> FailurePaths.from(host, command.location(), fails, dropped, recorded))
                        .orElse(List.of(fails, dropped, recorded))));
    }

    private static boolean hasCriticalWork(ScriptHost host, boolean hasUnreadWork) {
        Set<Span> unread = host.trace().unread().stream().map(Unread::at).collect(Collectors.toSet());
        return (hasUnreadWork && host.isUnreadWorkCritical())
                || host.trace().work().stream()
                        .anyMatch(command -> !command.hardlyFails() && !unread.contains(command.span()));
    }

    /** Says what removing the setting does, and what else the script needs once its failures count. */
    private static String help(FailurePolicy.Setting ignoring, ScriptHost host) {
        FailureTerms terms = host.failurePolicy().terms();
        String setting = "`" + ignoring.name() + "`";
        String run = host.failurePolicy().runName();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                terms.isCleanup()
                        ? "Keep " + setting + " if a leftover is better than a blocked " + run
                                + ". If you remove it, a failure stops the " + run + " until the step succeeds."
                        : ignoring.removal() + ". If one error is expected, test for just that one."
                                + (terms.rerun() == FailureTerms.Rerun.REPLACES
                                        ? " A failure then gets the resource replaced, so retry what is flaky."
                                        : ""));
        host.trace().failures().stream()
                .filter(failure -> failure.command().behaviour().failsOnRerun()
                        && failure.alwaysFailsScript()
                        && host.rerunPolicy().reusesMachine()
                        && !host.trace()
                                .statusUses()
                                .guarded()
                                .contains(failure.command().span()))
                .findFirst()
                .ifPresent(failure -> sentences.add(RerunHelp.forHarmlessFailure(failure.command())));
        List<LostWork> masked =
                LostWork.in(host.trace(), new FailureTerms(terms.isCleanup(), false, terms.rerun())).stream()
                        .filter(lost -> lost.kind() == LostWork.Kind.MASKED)
                        .toList();
        if (!masked.isEmpty()) {
            Failure.Ending first = masked.get(0).ending();
            sentences.add("The script hides a failure of `" + first.blamed().label() + "` too. "
                    + MaskedFailureHelp.of(host, ErrexitFixes.of(host), masked).forPlace(first));
        }
        return String.join(" ", sentences);
    }
}
