package dev.failpath.flow.sh;

import dev.failpath.command.Glob;
import dev.failpath.command.ObjectKind;
import dev.failpath.flow.intent.Probes;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.shell.Word;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Decides {@code test}, {@code [ ]} and the comparisons of {@code [[ ]]}. */
record TestBuiltin(ScriptPass pass, ExecutionContext context) {
    private static final Set<String> FILE_TESTS =
            Set.of("-e", "-f", "-d", "-s", "-r", "-w", "-x", "-L", "-h", "-b", "-S", "-p");
    private static final Set<String> NUMERIC = Set.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");

    /** Decides one comparison of {@code [[ ]]}, where the right side of an equality is a pattern. */
    PathState compare(List<Word> words, WordExpansion expansion) {
        List<Text> operands = new ArrayList<>();
        words.forEach(word -> operands.add(expansion.text(word)));
        pass.recorder().loopBounds().noteTest(words.get(0).span(), operands);
        pass.log().noteWords(operands, expansion.current());
        String operator = words.size() == 3 ? operands.get(1).chars() : "";
        if (operator.equals("==") || operator.equals("=") || operator.equals("!=")) {
            ExitStatus matches = matches(operands.get(0), expansion.pattern(words.get(2)), pass.budget());
            return expansion.state().tested(operator.equals("!=") ? matches.negated() : matches);
        }
        return expansion.state().tested(test(operands, expansion.state()));
    }

    ExitStatus test(List<Text> words, PathState state) {
        if (words.isEmpty()) {
            return ExitStatus.of(false);
        }
        pass.budget().chargeWords(words);
        String first = words.get(0).chars();
        if (words.size() == 1) {
            return isEmpty(words.get(0)).negated();
        }
        for (String junction : words.size() > 3 ? List.of("-o", "-a") : List.<String>of()) {
            for (int i = 1; i < words.size() - 1; i++) {
                if (words.get(i).chars().equals(junction)) {
                    return joined(
                            test(words.subList(0, i), state),
                            test(words.subList(i + 1, words.size()), state),
                            junction.equals("-o"));
                }
            }
        }
        if (first.equals("!")) {
            return test(words.subList(1, words.size()), state).negated();
        }
        if (words.size() == 2) {
            return unary(first, words.get(1), state);
        }
        return words.size() == 3 ? binary(words.get(0), words.get(1).chars(), words.get(2)) : open(words);
    }

    /** Combines two tests. A success decides {@code -o}, and a failure decides {@code -a}. */
    private static ExitStatus joined(ExitStatus left, ExitStatus right, boolean decisive) {
        if (left.uncertainty() == null) {
            return left.failed() != decisive ? left : left.ofFailure() ? right.aboutFailure() : right;
        }
        if (right.uncertainty() == null) {
            return right.failed() != decisive ? right : left;
        }
        return left.ofFailure() || right.ofFailure() ? ExitStatus.OPEN.aboutFailure() : ExitStatus.OPEN;
    }

    private ExitStatus unary(String operator, Text operand, PathState state) {
        if (FILE_TESTS.contains(operator) && !FailureTaint.isIn(operand)) {
            MachineObject path = MachineObject.path(
                    context.machine(), state.process().folder().resolve(operand, pass.runNumber()));
            pass.recorder().noteProbed(path);
            PathFailure failure = state.failure();
            if (operator.equals("-s")
                    && failure != null
                    && !failure.isErrorPage()
                    && failure.missing().contains(path.as(ObjectKind.OfPath.CONTENT))) {
                return ExitStatus.FAILURE;
            }
            ObjectKind otherShape = operator.equals("-f")
                    ? ObjectKind.OfPath.FOLDER
                    : operator.equals("-d") ? ObjectKind.OfPath.FILE : null;
            return otherShape != null && state.machine().facts().containsKey(path.as(otherShape))
                    ? ExitStatus.of(false)
                    : Probes.exists(path, operand, state);
        }
        return switch (operator) {
            case "-z" -> isEmpty(operand);
            case "-n" -> isEmpty(operand).negated();
            default -> open(List.of(operand));
        };
    }

    private static ExitStatus isEmpty(Text text) {
        return text.isEmpty() || text.length() > text.holes().size()
                ? ExitStatus.of(text.isEmpty())
                : ExitStatus.dependingOn(List.of(text));
    }

    private static ExitStatus binary(Text left, String operator, Text right) {
        if (NUMERIC.contains(operator)) {
            return numeric(left, operator, right);
        }
        return switch (operator) {
            case "=", "==" -> equal(left, right);
            case "!=" -> equal(left, right).negated();
            case "<", ">" ->
                left.isKnown() && right.isKnown()
                        ? ExitStatus.of(
                                ShellArithmetic.holds(operator, left.chars().compareTo(right.chars()), 0))
                        : ExitStatus.dependingOn(List.of(left, right));
            case "=~" ->
                left.isKnown() && right.isKnown() ? steadyOpenStatus() : ExitStatus.dependingOn(List.of(left, right));
            default -> open(List.of(left, right));
        };
    }

    private static ExitStatus numeric(Text left, String operator, Text right) {
        if (isFailureAgainstZero(left, right) || isFailureAgainstZero(right, left)) {
            return ExitStatus.of(ShellArithmetic.holds(operator, left.isKnown() ? 0 : 1, right.isKnown() ? 0 : 1))
                    .aboutFailure();
        }
        String a = left.chars().strip();
        String b = right.chars().strip();
        return Numbers.isInteger(a) && Numbers.isInteger(b)
                ? ExitStatus.of(ShellArithmetic.holds(operator, Long.parseLong(a), Long.parseLong(b)))
                : ExitStatus.dependingOn(List.of(left, right));
    }

    private static ExitStatus equal(Text left, Text right) {
        if (isFailureAgainstZero(left, right) || isFailureAgainstZero(right, left)) {
            return ExitStatus.of(false).aboutFailure();
        }
        return left.isKnown() && right.isKnown()
                ? ExitStatus.of(left.chars().equals(right.chars()))
                : ExitStatus.dependingOn(List.of(left, right));
    }

    static ExitStatus matches(Text subject, Text pattern, Budget budget) {
        budget.spend((long) subject.length() * pattern.length());
        if (pattern.chars().equals("*") || (subject.isKnown() && pattern.isKnown())) {
            return ExitStatus.of(Glob.matches(pattern.chars(), subject.chars()));
        }
        return equal(subject, pattern);
    }

    /**
     * Whether a failed command's status is compared with 0. All that is known of that status is that it is not zero.
     */
    private static boolean isFailureAgainstZero(Text status, Text other) {
        return FailureTaint.isStatus(status) && other.chars().equals("0");
    }

    private static ExitStatus steadyOpenStatus() {
        return ExitStatus.dependingOn(List.of());
    }

    /**
     * Returns the open status of a test that is not modelled. Such a test may read the machine, so a rerun may get
     * another answer.
     */
    private static ExitStatus open(List<Text> operands) {
        return FailureTaint.isInAny(operands) ? ExitStatus.OPEN.aboutFailure() : ExitStatus.OPEN;
    }
}
