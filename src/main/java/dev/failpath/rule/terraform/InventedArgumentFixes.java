package dev.failpath.rule.terraform;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Expr;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the fixes for {@code ignore_errors}, {@code retry_count} and {@code retry_interval}, which tutorials invent.
 * Terraform rejects them, so these fixes change nothing that runs today.
 */
record InventedArgumentFixes(Provisioner provisioner, Trace trace) {
    private static final String DEFAULT_PAUSE = "5";

    Optional<Fix> fixFor(Span rejected) {
        return provisioner.directArguments().stream()
                .filter(argument -> argument.span().contains(rejected))
                .findFirst()
                .flatMap(argument -> switch (argument.name()) {
                    case "ignore_errors" -> onFailure(argument);
                    case "retry_count", "retry_interval" -> retry();
                    default -> Optional.empty();
                });
    }

    private Optional<Fix> onFailure(Attribute invented) {
        boolean isJson = BlockEdits.isJson(invented.span());
        String value = invented.value().span().text().replace("\"", "");
        if (value.equals("true") && provisioner.block().body().attribute("on_failure") == null) {
            return Optional.of(new Fix(
                    "write `on_failure = continue`",
                    "",
                    List.of(new Edit(
                            invented.span(), isJson ? "\"on_failure\": \"continue\"" : "on_failure = continue"))));
        }
        boolean hasNoEffect = value.equals("false") || (value.equals("true") && provisioner.continuesOnFailure());
        return provisioner.directArguments().stream()
                .filter(other -> hasNoEffect && !other.equals(invented))
                .findFirst()
                .map(staying -> new Fix("remove it", "", List.of(BlockEdits.remove(invented, staying))));
    }

    /**
     * Wraps the script in a retry loop. It runs in a subshell outside any condition, so that its own {@code set -e} and
     * {@code exit} still work.
     */
    private Optional<Fix> retry() {
        Attribute script =
                provisioner.argument(provisioner.type().equals(Provisioner.LOCAL_EXEC) ? "command" : "inline");
        Attribute count = provisioner.argument("retry_count");
        Attribute interval = provisioner.argument("retry_interval");
        String retries = count == null ? null : numberIn(count.value(), "\\d{1,4}");
        String pause = interval == null ? DEFAULT_PAUSE : numberIn(interval.value(), "\\d{1,6}(\\.\\d+)?[smh]?");
        if (script == null || retries == null || pause == null || !runsInPlainShell()) {
            return Optional.empty();
        }
        // A destroy-time provisioner may read no variable and no local.
        if (provisioner.atDestroy() && (retries + pause).contains("${")) {
            return Optional.empty();
        }
        String done = unusedName("retry_n");
        String status = unusedName("retry_status");
        List<Edit> edits = new ArrayList<>(
                retries.equals("0")
                        ? List.of()
                        : around(
                                script.value(),
                                done + "=0; while :; do (",
                                "); %1$s=$?; [ $%1$s -ne 0 ] || break; [ $%2$s -lt %3$s ] || exit $%1$s; %2$s=$((%2$s + 1)); sleep %4$s; done"
                                        .formatted(status, done, retries, inSeconds(pause))));
        if (edits.isEmpty() && !retries.equals("0")) {
            return Optional.empty();
        }
        Stream.of(count, interval)
                .filter(Objects::nonNull)
                .forEach(invented -> edits.add(BlockEdits.remove(invented, script)));
        return Optional.of(new Fix(
                Fix.Kind.RETRY_LOOP,
                "retry in the script, with a limit of " + retries,
                retries.equals("0") ? "" : riskOfRetrying(),
                edits,
                null,
                null));
    }

    /**
     * Says why a retry is unsafe, or returns an empty string. Each attempt starts from the top, and finds what the last
     * attempt left.
     */
    private String riskOfRetrying() {
        if (!trace.unread().isEmpty()) {
            return "each attempt runs the script again, which could not be read and may not be idempotent";
        }
        List<Invocation> work = trace.commands().stream()
                .filter(command ->
                        command.behaviour().matters() || command.behaviour().failsOnRerun())
                .toList();
        return IntStream.range(0, work.size())
                .filter(i -> !trace.statusUses().guarded().contains(work.get(i).span())
                        && mayNotRepeat(work.get(i).behaviour(), i < work.size() - 1))
                .mapToObj(i -> "each attempt runs `" + work.get(i).label() + "` again, which may not be idempotent")
                .findFirst()
                .orElse("");
    }

    /**
     * Whether running a command twice may do harm. The author asks for the last command to be tried again, but an
     * earlier one would be repeated though it succeeded.
     */
    private static boolean mayNotRepeat(Behaviour command, boolean mayHaveSucceeded) {
        return command.has(Trait.UNDOES)
                || command.has(Trait.SENDS)
                || command.objectUses().stream().anyMatch(use -> use.verb().isUnrepeatable())
                || (mayHaveSucceeded && command.effect() != Behaviour.Effect.FETCH && !command.has(Trait.ROUTINE));
    }

    private String unusedName(String wanted) {
        String used = provisioner.block().span().text()
                + String.join(" ", trace.environment())
                + trace.scripts().stream().map(script -> script.text().chars()).collect(Collectors.joining());
        String name = wanted;
        for (int number = 2; used.contains(name); number++) {
            name = wanted + number;
        }
        return name;
    }

    /** Returns the edits that put the loop around the script, or none if the script's syntax has no room for it. */
    private static List<Edit> around(Expr script, String opening, String closing) {
        Span at = script.span();
        if (script instanceof Expr.Tuple list) {
            List<Expr> items = list.items();
            String first = items.isEmpty() ? "" : items.get(0).span().text();
            boolean hasShebang = first.matches("\"#! ?[\\w/]+( \\w+)?\"");
            return items.size() < (hasShebang ? 2 : 1) || (!hasShebang && first.contains("#!"))
                    ? List.of()
                    : List.of(
                            BlockEdits.addItemBefore(items.get(hasShebang ? 1 : 0), opening),
                            BlockEdits.addItemAfter(items.get(items.size() - 1), closing));
        }
        if (BlockEdits.isHeredoc(script)) {
            return List.of(BlockEdits.addFirstLine(script, opening), BlockEdits.addLastLine(script, closing));
        }
        if (BlockEdits.isQuoted(script)) {
            Span inside = new Span(at.file(), at.start() + 1, at.end() - 1);
            // A comment or a heredoc in the script would swallow the rest of its line.
            return List.of(
                    Edit.before(inside, opening + " "),
                    Edit.after(inside, (inside.text().matches("(?s).*(#|<<|\\$\\{).*") ? "\\n" : " ") + closing));
        }
        return List.of(Edit.before(at, "\"" + opening + " ${"), Edit.after(at, "}\\n" + closing + "\""));
    }

    /**
     * Whether the loop would run under sh or bash without options. Under {@code -e} it would end at the first failure.
     * An {@code inline} that is no list, or was not read, may be for any shell.
     */
    private boolean runsInPlainShell() {
        Attribute interpreter = provisioner.argument("interpreter");
        Attribute inline = provisioner.argument("inline");
        return (inline == null
                        || (inline.value() instanceof Expr.Tuple
                                && !trace.scripts().isEmpty()))
                && (interpreter == null
                        || interpreter
                                .value()
                                .span()
                                .text()
                                .replaceAll("[\\s\"]", "")
                                .matches("\\[([\\w/]*/env,)?([\\w/]*/)?(ba|da)?sh,-c,?]"));
    }

    /**
     * Returns a literal that matches the pattern, or {@code ${var.n}} for {@code var.n}. Null for any other expression.
     */
    private static @Nullable String numberIn(Expr value, String pattern) {
        String written = value.span().text().replace("\"", "");
        return written.matches(pattern)
                ? written
                : written.matches("(var|local)\\.[\\w-]+")
                                && !value.span().text().startsWith("\"")
                        ? "${" + written + "}"
                        : null;
    }

    /** Converts a pause such as {@code 2m} to seconds, because only GNU's {@code sleep} takes a unit. */
    private static String inSeconds(String pause) {
        int unit = "smh".indexOf(pause.charAt(pause.length() - 1));
        return unit < 0
                ? pause
                : new BigDecimal(pause.substring(0, pause.length() - 1))
                        .multiply(BigDecimal.valueOf(60).pow(unit))
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
