package dev.failpath.rule.script;

import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.script.fix.ErrexitFixes;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Words the help for the masked failures of one script. The help names every edit that it takes to make the step fail
 * without breaking a good run: in the script, in its callers, and in the commands that may fail harmlessly.
 *
 * @param firstByLoss the first place at which the script loses a status in each way
 * @param severalUnchecked more than one command is followed by another without a check
 */
record MaskedFailureHelp(
        ScriptHost host, ErrexitFixes fixes, Map<Place, Failure.Ending> firstByLoss, boolean severalUnchecked) {
    /** A way to lose a status, in the script itself or in an inner shell. Each takes an edit of its own. */
    private record Place(Failure.Loss loss, boolean isNested) {
        static Place of(Failure.Ending ending) {
            return new Place(ending.loss(), ending.blamed().location().kind() == ScriptKind.NESTED);
        }
    }

    static MaskedFailureHelp of(ScriptHost host, ErrexitFixes fixes, List<LostWork> inScript) {
        Map<Place, Failure.Ending> first = new LinkedHashMap<>();
        inScript.forEach(lost -> first.putIfAbsent(Place.of(lost.ending()), lost.ending()));
        long unchecked = inScript.stream()
                .map(LostWork::ending)
                .filter(ending -> ending.loss() == Failure.Loss.NEXT_COMMAND)
                .map(ending -> ending.blamed().span())
                .distinct()
                .count();
        return new MaskedFailureHelp(host, fixes, first, unchecked > 1);
    }

    String forPlace(Failure.Ending ending) {
        Invocation command = ending.blamed();
        List<String> sentences = new ArrayList<>(List.of(adviceFor(ending)));
        // Without `set -e`, the script's other losses are part of this finding, and would be left over.
        if (firstByLoss.keySet().stream().anyMatch(place -> place.loss() == Failure.Loss.NEXT_COMMAND)) {
            firstByLoss.forEach((place, other) -> {
                if (!place.equals(Place.of(ending))) {
                    sentences.add("For `" + other.blamed().label() + "` "
                            + lineOf(other.blamed().span(), command) + ": " + Phrases.lowerFirst(adviceFor(other)));
                }
            });
        }
        command.location().callers().stream()
                .filter(host.trace().statusUses().uncheckedCalls()::contains)
                .forEach(call -> sentences.add("The call " + lineOf(call, command)
                        + " loses this script's status too, so put `|| exit 1` after it."));
        if (mayFailOnGoodRun(command)) {
            sentences.add(RerunHelp.forHarmlessFailure(command));
        }
        return String.join(" ", sentences);
    }

    /** A command that stops something may find it gone. Once its failure counts, that would fail a good run. */
    private boolean mayFailOnGoodRun(Invocation command) {
        return command.behaviour().failsOnRerun() && fixes.mayFailHarmlessly(command) && !fixes.errexitCovers(command);
    }

    private String adviceFor(Failure.Ending ending) {
        Invocation.Usage usage = ending.blamed().usage();
        String orExit = usage.errexit() ? "" : " || exit 1";
        return switch (ending.loss()) {
            case NEXT_COMMAND -> unchecked(ending.blamed());
            case SUSPENDED_ERREXIT -> "Put `|| return 1` after the command.";
            case AND_LIST -> "End the list with `|| exit 1`.";
            case PIPELINE -> pipeline(ending.blamed());
            case SUBSTITUTION ->
                "Assign it on a line of its own, as in `value=$(...) || exit 1`, and use `$value` after that.";
            case BACKGROUND ->
                "Keep the job's id with `pid=$!`, and collect its status with `wait \"$pid\"" + orExit + "`.";
            case WRAPPER -> "End `-exec` with `{} +" + orExit + "`.";
            case LAST_ATTEMPT -> "Exit with status 1 after the last attempt, as " + Phrases.RETRY_LOOP + " does.";
            case ONLY_REPORTED -> "Put `exit 1` after the message.";
            case ONLY_WAITED -> "Try it again after the pause, as " + Phrases.RETRY_LOOP + " does.";
            case ONLY_NOTED ->
                "End the script with `exit 1` if the variable is set. One that is set inside a pipeline is lost with it.";
            case STALE_STATUS -> "Write `exit 1`.";
            case BASH_TEST -> "Test the status with `[ ]`.";
        };
    }

    private String unchecked(Invocation command) {
        String each = "`|| exit 1` after " + (severalUnchecked ? "each command that matters" : "the command");
        Invocation teardown = fixes.teardownAfter(command);
        if (teardown != null) {
            return "`" + teardown.label() + "` " + lineOf(teardown.span(), command)
                    + " has to run even then, so move it into `trap '...' EXIT`"
                    + " above the first command that can fail. Then put " + each + ".";
        }
        if (!fixes.allowsErrexit()
                || command.location().kind() == ScriptKind.SOURCED
                || command.usage().captured()) {
            return "Put " + each + ".";
        }
        String where = command.location().kind() == ScriptKind.NESTED ? "the inner shell's script" : "the script";
        return "Start " + where + " with `set -e`" + fixes.optionsForErrexit() + ".";
    }

    private String pipeline(Invocation command) {
        boolean isNested = command.location().kind() == ScriptKind.NESTED;
        String options = command.usage().errexit() ? "`set -o pipefail`" : "`set -e` and `set -o pipefail`";
        String apart = "Write the output to a file or a variable first, with `|| exit 1` after that line";
        if (!command.usage().bash() || (!command.usage().errexit() && !fixes.allowsErrexit())) {
            return apart + (command.usage().bash() ? "." : ". Or run the script under bash, with " + options + ".");
        }
        return "Start " + (isNested ? "the inner shell's script" : "the script") + " with " + options + ".";
    }

    private static String lineOf(Span place, Invocation beside) {
        return "on line " + place.line()
                + (place.file().equals(beside.span().file())
                        ? ""
                        : " of " + place.file().path().getFileName());
    }
}
