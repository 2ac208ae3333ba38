package dev.failpath.command;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a behaviour from the clauses that apply to one command line.
 *
 * @param deciding for each key, the last clause that sets it
 * @param applying all the clauses that apply, for the keys to which each clause adds
 */
record ClauseMatch(Map<String, Clause> deciding, List<Clause> applying, CommandLine line, int ownOperands, Span at) {
    private static final Map<String, Behaviour.Trait> TRAITS = byKey(List.of(Behaviour.Trait.values()));
    private static final Map<String, ObjectUse.Verb> VERBS = byKey(ObjectUse.Verb.IN_ORDER_OF_EFFECT);

    /** The tables' syntax for the files of an archive, as in {@code creates: path {-d}/contents of {1:name}}. */
    private static final String ARCHIVE_CONTENTS = "/contents of ";

    /** The tables' syntax for a script that keeps the caller's folder and variables, as in <code>runs: shell {-c}</code>. */
    private static final String PLAIN_SHELL = "shell ";

    private static final int LONGEST_SEQUENCE = 1000;

    /**
     * Indexes enum constants by their spelling in the tables, such as {@code needs-input}, and keeps the list's order.
     */
    static <E extends Enum<E>> Map<String, E> byKey(List<E> values) {
        Map<String, E> named = new LinkedHashMap<>();
        for (E value : values) {
            named.put(value.name().toLowerCase(Locale.ROOT).replace('_', '-'), value);
        }
        return named;
    }

    Behaviour behaviour(String label, OptionSlot slot) {
        Behaviour.Effect effect = Behaviour.Effect.valueOf(upper(value("effect", "unknown")));
        boolean unknown = effect == Behaviour.Effect.UNKNOWN;
        boolean flagsKnown = line.optionsKnown();
        return new Behaviour(
                label,
                effect,
                Behaviour.Stakes.valueOf(upper(value("stakes", "ordinary"))),
                flagsKnown
                        ? Behaviour.Attempts.valueOf(upper(value("attempts", "unstated")))
                        : Behaviour.Attempts.UNSTATED,
                value("retry-setting", ""),
                traits(unknown, flagsKnown),
                unknown ? UnnamedObjects.ANY : UnnamedObjects.parse(words("may-make")),
                flagsKnown ? changes() : List.of(),
                new Prerequisites(
                        named("provides", ObjectUse.Verb.ENSURES),
                        named("requires", ObjectUse.Verb.NEEDS),
                        named("expects", ObjectUse.Verb.NEEDS),
                        named("starts", ObjectUse.Verb.ENSURES),
                        named("awaits", ObjectUse.Verb.TESTS)),
                delegation(),
                flagsKnown ? inner() : null,
                inputFile(),
                output(),
                words("service-made-by").isEmpty()
                        ? null
                        : new Service(words("service-made-by"), words("service-used-by")),
                new Behaviour.Advice(
                        value("retry-fix", ""),
                        value("rerun-fix", ""),
                        value("leftover-fix", ""),
                        flagsKnown ? value("wait-fix", "") : "",
                        value("ready-fix", ""),
                        flagsKnown ? prompts() : List.of(),
                        value("better-home", ""),
                        value("variable-syntax", ""),
                        options(slot)));
    }

    private List<Prompt> prompts() {
        List<Prompt> prompts = new ArrayList<>(0);
        Prompt.KINDS.forEach((key, kind) -> {
            Prompt prompt = new Prompt(kind, value(key + "-fix", ""), words(key + "-unless"));
            if (!prompt.help().isEmpty()
                    || (kind == Prompt.Kind.DIALOG && !prompt.settings().isEmpty())) {
                prompts.add(prompt);
            }
        });
        return prompts;
    }

    private Behaviour.@Nullable Options options(OptionSlot slot) {
        Behaviour.Options options = new Behaviour.Options(
                slot,
                unlessSet("retry-option"),
                unlessSet("rerun-option"),
                unlessSet("overwrite-option"),
                unlessSet("http-option"),
                unlessSet("prompt-option"));
        return (options.retry() + options.rerun() + options.overwrite() + options.http() + options.prompt()).isEmpty()
                ? null
                : options;
    }

    /**
     * Returns the option that a fix would add. It is empty if the author has already decided that setting, as with
     * {@code --retry 0} or {@code --no-fail}.
     */
    private String unlessSet(String key) {
        for (String word : words(key)) {
            if ((word.startsWith("--") || word.contains("="))
                    && line.arguments().stream()
                            .anyMatch(argument -> settingOf(argument.chars()).equalsIgnoreCase(settingOf(word)))) {
                return "";
            }
        }
        return value(key, "");
    }

    private static String settingOf(String word) {
        int start = Stream.of("--no-", "--option=", "--", "-o")
                .filter(word::startsWith)
                .findFirst()
                .orElse("")
                .length();
        int end = word.replace(' ', '=').indexOf('=', start);
        return word.substring(start, end < 0 ? word.length() : end);
    }

    private Set<Behaviour.Trait> traits(boolean unknown, boolean flagsKnown) {
        Set<Behaviour.Trait> traits = EnumSet.noneOf(Behaviour.Trait.class);
        for (String key : deciding.keySet()) {
            Behaviour.Trait trait = TRAITS.get(key);
            if (trait != null && value(key, "").equals("true")) {
                traits.add(trait);
            }
        }
        if (unknown && !deciding.containsKey("needs-input")) {
            traits.add(Behaviour.Trait.NEEDS_INPUT);
        }
        if (!flagsKnown) {
            traits.remove(Behaviour.Trait.IGNORES_HTTP_ERRORS);
        }
        return traits;
    }

    private List<ObjectUse> changes() {
        List<ObjectUse> uses = new ArrayList<>();
        VERBS.forEach((key, verb) -> {
            Clause clause = deciding.get(key);
            if (clause != null) {
                addObjects(clause, key, verb, value("detail", ""), uses);
            }
        });
        return uses;
    }

    private List<ObjectUse> named(String key, ObjectUse.Verb verb) {
        List<ObjectUse> uses = new ArrayList<>();
        applying.forEach(clause -> addObjects(clause, key, verb, "", uses));
        return uses;
    }

    /** Reads a list such as {@code user {1}, group {1}}. */
    private void addObjects(
            Clause clause, String key, ObjectUse.Verb verb, String detailTemplate, List<ObjectUse> uses) {
        String objects = clause.keys().getOrDefault(key, "");
        if (objects.isEmpty()) {
            return;
        }
        Placeholders template = template(clause);
        List<Text> details = template.fill(detailTemplate);
        for (String object : objects.split(", ", -1)) {
            int blank = object.indexOf(' ');
            String nameTemplate = object.substring(blank + 1);
            ObjectKind kind = ObjectKind.parse(object.substring(0, blank));
            List<Text> names = template.fill(nameTemplate);
            if (kind.equals(ObjectKind.PACKAGE) || kind.equals(ObjectKind.SERVER)) {
                names = nameTemplate.contains("{") ? names : PackageNames.wordsOf(names.get(0));
            }
            for (int i = 0; i < names.size(); i++) {
                // Each of several copies has a source of its own.
                Text detail = details.isEmpty() ? null : details.get(Math.min(i, details.size() - 1));
                uses.add(new ObjectUse(
                        verb,
                        kind,
                        names.get(i),
                        detail == null || detail.isEmpty() ? null : detail,
                        ("/" + nameTemplate).contains(ARCHIVE_CONTENTS)));
            }
        }
    }

    private @Nullable Delegation delegation() {
        List<Text> operands = line.operands();
        int own = ownOperands == CommandLine.ALL_OPERANDS ? 0 : ownOperands;
        List<Text> rest = operands.subList(Math.min(own, operands.size()), operands.size());
        String how = value("runs", "");
        return switch (how) {
            case "" -> null;
            case "command" -> rest.isEmpty() ? null : new Delegation.Wraps(rest, false);
            case "all-arguments" -> new Delegation.Wraps(line.arguments(), false);
            case "command-with-input" -> withInputAsArguments(rest);
            case "exec-option" -> execOption();
            case "shell" -> new Delegation.IsShell(line.arguments());
            case "remote" ->
                operands.isEmpty()
                        ? null
                        : new Delegation.LoginShell(
                                Locations.hostOf(operands.get(0)),
                                rest.isEmpty() ? null : Text.join(rest, Text.of(" ", at)));
            case "foreign" -> new Delegation.Foreign();
            default -> {
                List<Text> script = template(deciding.get("runs")).fill(how);
                yield how.startsWith(PLAIN_SHELL)
                        ? inPlainShell(script)
                        : new Delegation.LoginShell(null, script.isEmpty() ? null : script.get(0));
            }
        };
    }

    /** Like a login shell, the user's shell is taken to be bash. */
    private @Nullable Delegation inPlainShell(List<Text> script) {
        return script.isEmpty()
                ? null
                : new Delegation.Wraps(
                        List.of(
                                Text.of("bash", at),
                                Text.of("-c", at),
                                script.get(0).from(PLAIN_SHELL.length())),
                        false);
    }

    private @Nullable InnerCommand inner() {
        Clause clause = deciding.get("enters");
        if (clause == null || value("enters", "").isEmpty()) {
            return null;
        }
        int subcommand = clause.subcommandLength();
        List<Text> operands =
                line.readAgain(words("enter-values"), subcommand + 1).operands();
        return InnerCommand.of(
                value("enters", ""),
                operands.subList(Math.min(subcommand, operands.size()), operands.size()),
                words("lasting-kinds"));
    }

    private @Nullable Text inputFile() {
        Clause clause = deciding.get("input-file");
        return clause == null
                ? null
                : template(clause).fill(value("input-file", "")).stream()
                        .filter(path -> !path.isEmpty())
                        .findFirst()
                        .orElse(null);
    }

    private @Nullable Delegation withInputAsArguments(List<Text> command) {
        return command.isEmpty() ? null : new Delegation.Wraps(withUnknownArgument(command), false);
    }

    /** {@code -exec COMMAND ;} drops the command's status, and {@code -exec COMMAND +} passes it on. */
    private @Nullable Delegation execOption() {
        List<Text> after = line.arguments().stream()
                .dropWhile(word -> !word.chars().startsWith("-exec"))
                .skip(1)
                .toList();
        List<Text> command = after.stream()
                .takeWhile(word -> !word.chars().equals(";") && !word.chars().equals("+"))
                .toList();
        boolean batched = command.size() < after.size()
                && after.get(command.size()).chars().equals("+");
        return command.isEmpty() ? null : new Delegation.Wraps(withUnknownArgument(command), !batched);
    }

    /** Puts an unknown in place of each <code>{}</code>, or at the end if there is none. */
    private List<Text> withUnknownArgument(List<Text> command) {
        Text item = Text.of(Hole.varying("each item").asItem(), at);
        List<Text> filled = new ArrayList<>();
        command.forEach(word -> filled.add(Text.join(word.split("{}"), item)));
        if (command.stream().noneMatch(word -> word.chars().contains("{}"))) {
            filled.add(item);
        }
        return filled;
    }

    private Behaviour.Output output() {
        String what = value("prints", "");
        List<Text> known =
                switch (what) {
                    case "", "steady", "input", "progress", "file", "listing", "new-path" -> List.of();
                    case "sequence" -> sequence();
                    default -> template(deciding.get("prints")).fill(what + "\n");
                };
        if (!known.isEmpty()) {
            return new Behaviour.KnownOutput(known.get(0));
        }
        if ((what.equals("file") || what.equals("listing")) && line.operands().isEmpty()) {
            return new Behaviour.UnknownOutput(false);
        }
        return switch (what) {
            case "input" -> new Behaviour.CopyOfInput();
            case "new-path" -> new Behaviour.NewPath();
            case "file" -> new Behaviour.FileOutput(line.operands().get(0));
            case "listing" -> new Behaviour.Listing(line.operands().get(0));
            case "progress" -> new Behaviour.GrowingOutput();
            default -> new Behaviour.UnknownOutput(what.equals("steady"));
        };
    }

    /** Returns what {@code seq} prints, or nothing if the operands are unknown or the sequence is too long. */
    private List<Text> sequence() {
        List<Text> operands = line.operands();
        if (operands.isEmpty()
                || !operands.stream().allMatch(operand -> operand.chars().matches("\\d{1,9}"))) {
            return List.of();
        }
        long first = operands.size() > 1 ? Long.parseLong(operands.get(0).chars()) : 1;
        long increment = operands.size() > 2 ? Long.parseLong(operands.get(1).chars()) : 1;
        long last = Long.parseLong(operands.get(operands.size() - 1).chars());
        if (increment == 0 || (last - first) / increment > LONGEST_SEQUENCE) {
            return List.of();
        }
        StringBuilder lines = new StringBuilder();
        for (long number = first; number <= last; number += increment) {
            lines.append(number).append('\n');
        }
        return List.of(Text.of(lines.toString(), at));
    }

    private Placeholders template(@Nullable Clause clause) {
        List<Text> operands = line.operands();
        return new Placeholders(
                line, operands.subList(clause == null ? 0 : clause.subcommandLength(), operands.size()), at);
    }

    private String value(String key, String otherwise) {
        Clause clause = deciding.get(key);
        return clause == null ? otherwise : clause.keys().getOrDefault(key, otherwise);
    }

    private List<String> words(String key) {
        Clause clause = deciding.get(key);
        return clause == null ? List.of() : clause.words(key);
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
