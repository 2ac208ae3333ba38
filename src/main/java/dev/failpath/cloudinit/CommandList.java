package dev.failpath.cloudinit;

import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.RawYaml;
import java.util.ArrayList;
import java.util.List;

/** Joins the items of {@code runcmd} or {@code bootcmd} into one script, as cloud-init's {@code shellify} does. */
final class CommandList {
    private CommandList() {}

    /** Returns the script, or else the defect that keeps cloud-init from making it. */
    static UserData read(RawYaml.Scalar key, RawYaml value, BootScript.Stage stage) {
        String name = "`" + key.text().chars() + "`";
        Span at = key.text().span();
        if (YamlValues.isUnknown(value)) {
            return UserData.of(Unread.unknownScript(((RawYaml.Scalar) value).text(), at));
        }
        if (!(value instanceof RawYaml.Sequence list)) {
            return YamlValues.isNull(value)
                    ? UserData.NONE
                    : refused(at, name + " is not a list, so none of it runs", "Start each command with `- `.", name);
        }
        List<BootScript.Item> items = new ArrayList<>();
        for (RawYaml item : list.items()) {
            String type = item instanceof RawYaml.Mapping
                    ? "a mapping"
                    : YamlValues.isBoolean(item) ? "a boolean" : YamlValues.isNumber(item) ? "a number" : "";
            if (!type.isEmpty()) {
                return refused(
                        YamlValues.placeOf(item, at),
                        "YAML reads this item as " + type + ", so no command of " + name + " runs",
                        "Put the whole item in quotes"
                                + (item instanceof RawYaml.Mapping
                                        ? ": without them, a colon and a blank make a key."
                                        : "."),
                        name);
            }
            if (item instanceof RawYaml.Sequence words && !words.items().isEmpty()) {
                List<Text> texts =
                        words.items().stream().map(word -> textOf(word, at)).toList();
                List<Text> quoted =
                        words.items().stream().map(word -> quoted(word, at)).toList();
                items.add(new BootScript.Item(
                        Text.join(quoted, Text.of(" ", endOf(YamlValues.placeOf(item, at)))), texts));
            } else if (item instanceof RawYaml.Scalar line && !YamlValues.isNull(line)) {
                items.add(new BootScript.Item(line.text(), List.of()));
            }
        }
        List<Text> lines = new ArrayList<>(List.of(Text.of("#!/bin/sh\n", endOf(at))));
        for (BootScript.Item item : items) {
            lines.add(item.line());
            lines.add(Text.of("\n", endOf(item.line().span())));
        }
        return items.isEmpty() ? UserData.NONE : UserData.of(new BootScript(stage, Text.concat(lines, at), items));
    }

    private static UserData refused(Span at, String message, String help, String name) {
        return UserData.of(new BootDefect(
                at, message, help, "cloud-init cannot make a script of " + name + ", and skips all of it", true));
    }

    /** Python writes a word that is no string by its own rules: {@code yes} as {@code True}, and {@code 0755} as {@code 493}. */
    private static Text textOf(RawYaml word, Span list) {
        Span at = YamlValues.placeOf(word, list);
        String chars = YamlValues.charsOf(word);
        if (!(word instanceof RawYaml.Scalar scalar)) {
            return Text.of(Hole.named("value at " + at.line() + ":" + at.column()), at);
        }
        if (YamlValues.isNull(word) || YamlValues.isBoolean(word)) {
            return Text.of(YamlValues.isNull(word) ? "None" : YamlValues.isTrue(word) ? "True" : "False", at);
        }
        return YamlValues.isNumber(word) && chars.matches("0[0-7]{1,9}")
                ? Text.of(String.valueOf(Integer.parseInt(chars, 8)), at)
                : scalar.text();
    }

    private static Text quoted(RawYaml word, Span list) {
        Span at = YamlValues.placeOf(word, list);
        Text text = textOf(word, list).mapKnown(known -> known.replace("'", "'\\''"));
        return Text.concat(
                List.of(Text.of("'", new Span(at.file(), at.start(), at.start())), text, Text.of("'", endOf(at))), at);
    }

    private static Span endOf(Span span) {
        return new Span(span.file(), span.end(), span.end());
    }
}
