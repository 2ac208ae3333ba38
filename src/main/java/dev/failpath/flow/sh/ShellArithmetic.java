package dev.failpath.flow.sh;

import dev.failpath.flow.intent.LoopBounds;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates shell arithmetic. A shell expands the text first and parses the result, so this cannot be part of the
 * grammar. A null {@code Long} is an unknown number.
 */
final class ShellArithmetic {
    private static final Pattern TOKEN =
            Pattern.compile("[\\w#\uFFFC]+|\\+\\+|--|\\*\\*|&&|\\|\\||(?:<<|>>|[-+*/%&|^<>=!])=?|\\S");
    private static final List<List<String>> LEVELS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("==", "!="),
            List.of("<", "<=", ">", ">="),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"),
            List.of("**"));
    private static final int MOST_TOKENS = 400;

    /**
     * An expression's value, and the variables after its assignments.
     *
     * @param read the operands that the expression read
     */
    record Result(Text value, ShellVariables variables, List<Text> read) {}

    private final Text expression;
    private final List<Text> tokens = new ArrayList<>();
    private final List<Text> unknowns = new ArrayList<>();
    private final List<Text> read = new ArrayList<>();
    private ShellVariables variables;
    private int next;

    private ShellArithmetic(Text expression, ShellVariables variables) {
        this.expression = expression;
        this.variables = variables;
    }

    private void readTokens() {
        Matcher token = TOKEN.matcher(expression.chars().replace('"', ' '));
        while (token.find() && tokens.size() <= MOST_TOKENS) {
            tokens.add(expression.slice(token.start(), token.end()));
        }
    }

    static Result evaluate(Text expression, ShellVariables variables) {
        ShellArithmetic parser = new ShellArithmetic(expression, variables);
        parser.readTokens();
        Long value = parser.list();
        Text text = parser.asText(parser.next == parser.tokens.size() && parser.next <= MOST_TOKENS ? value : null);
        return new Result(text, parser.variables, parser.read);
    }

    /** Runs {@code (( ))} or {@code let}, which succeed if the result is not zero. */
    static PathState command(Text expression, PathState state, LoopBounds loopBounds) {
        Result result = evaluate(expression, state.variables());
        loopBounds.noteTest(expression.span(), result.read());
        Text value = result.value();
        ExitStatus status =
                value.isKnown() ? ExitStatus.of(!value.chars().equals("0")) : ExitStatus.dependingOn(List.of(value));
        return state.with(result.variables())
                .with((result.read().stream().anyMatch(FailureTaint::isIn) ? status.aboutFailure() : status)
                        .from(expression.span()));
    }

    private Text asText(@Nullable Long value) {
        if (value != null) {
            return Text.of(value.toString(), expression.span());
        }
        if (FailureTaint.isInAny(unknowns)) {
            return FailureTaint.output(expression.span());
        }
        List<Hole> holes =
                unknowns.stream().flatMap(text -> text.holes().stream()).toList();
        boolean isProgress = unknowns.stream().anyMatch(LoopBounds::showsProgress);
        // Holes with one name are equal, and `$((n + 1))` may be a clock's value on one path and not on another.
        String name = (isProgress ? "progress " : "((") + expression.chars().strip() + "))";
        ShellOrigin origin = isProgress ? new ShellOrigin.Progress() : new ShellOrigin.Arithmetic();
        return Text.of(Hole.derived(name, holes).withOrigin(origin), expression.span());
    }

    private @Nullable Long list() {
        Long value = assignment();
        while (takes(",")) {
            value = assignment();
        }
        return value;
    }

    private @Nullable Long assignment() {
        String operator = peek(1);
        if (!operator.endsWith("=") || LEVELS.stream().anyMatch(level -> level.contains(operator))) {
            return choice();
        }
        String name = peek(0);
        next += 2;
        Long right = assignment();
        return store(
                name,
                operator.length() == 1
                        ? right
                        : apply(operator.substring(0, operator.length() - 1), load(name), right));
    }

    private @Nullable Long choice() {
        Long condition = binary(0);
        if (!takes("?")) {
            return condition;
        }
        Long whenTrue = assignment();
        Long whenFalse = takes(":") ? assignment() : null;
        return condition == null ? null : condition != 0 ? whenTrue : whenFalse;
    }

    private @Nullable Long binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Long left = binary(level + 1);
        while (LEVELS.get(level).contains(peek(0))) {
            String operator = tokens.get(next++).chars();
            left = apply(operator, left, binary(level + 1));
        }
        return left;
    }

    private @Nullable Long unary() {
        if (next >= tokens.size()) {
            return null;
        }
        Text token = tokens.get(next++);
        String chars = token.chars();
        switch (chars) {
            case "-", "+" -> {
                return apply(chars, 0L, unary());
            }
            case "!" -> {
                return apply("==", 0L, unary());
            }
            case "++", "--" -> {
                String name = peek(0);
                return store(name, apply(chars.substring(1), unary(), 1L));
            }
            case "(" -> {
                Long inner = list();
                return takes(")") ? inner : null;
            }
            default -> {
                Long value = Character.isLetter(chars.charAt(0)) || chars.startsWith("_") ? load(chars) : number(token);
                if (peek(0).equals("++") || peek(0).equals("--")) {
                    store(chars, apply(tokens.get(next++).chars().substring(1), value, 1L));
                }
                return value;
            }
        }
    }

    /**
     * Returns a variable's value. An unset lower-case variable is taken to be a counter that starts at zero, and any
     * other to come from the environment.
     */
    private @Nullable Long load(String name) {
        Span at = expression.span();
        List<Text> value = ParameterExpansion.isSetByTheShell(name) ? null : variables.get(name);
        if (value == null) {
            return number(
                    name.equals(name.toLowerCase(Locale.ROOT))
                            ? Text.of("0", at)
                            : ParameterExpansion.inherited(name, at));
        }
        return number(value.isEmpty() || value.get(0).isEmpty() ? Text.of("0", at) : value.get(0));
    }

    private @Nullable Long number(Text text) {
        read.add(text);
        if (Numbers.isInteger(text.chars())) {
            return Long.valueOf(text.chars());
        }
        unknowns.add(text);
        return FailureTaint.isStatus(text) ? 1L : null;
    }

    private @Nullable Long store(String name, @Nullable Long value) {
        variables = variables.with(name, asText(value));
        return value;
    }

    private static @Nullable Long apply(String operator, @Nullable Long left, @Nullable Long right) {
        if (left == null || right == null || (right == 0 && (operator.equals("/") || operator.equals("%")))) {
            return null;
        }
        long a = left;
        long b = right;
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "%" -> a % b;
            case "**" -> (long) Math.pow((double) a, (double) b);
            case "<<" -> a << b;
            case ">>" -> a >> b;
            case "&" -> a & b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            default -> holds(operator, a, b) ? 1L : 0L;
        };
    }

    static boolean holds(String comparison, long a, long b) {
        return switch (comparison) {
            case "==", "-eq" -> a == b;
            case "!=", "-ne" -> a != b;
            case "<", "-lt" -> a < b;
            case "<=", "-le" -> a <= b;
            case ">", "-gt" -> a > b;
            case ">=", "-ge" -> a >= b;
            case "&&" -> a != 0 && b != 0;
            default -> a != 0 || b != 0;
        };
    }

    private String peek(int ahead) {
        return next + ahead < tokens.size() ? tokens.get(next + ahead).chars() : "";
    }

    private boolean takes(String token) {
        boolean found = peek(0).equals(token);
        next += found ? 1 : 0;
        return found;
    }
}
