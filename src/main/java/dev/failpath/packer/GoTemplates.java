package dev.failpath.packer;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the actions of Go templates, such as <code>{{.Vars}}</code>, which Packer expands after HCL's own interpolation. */
final class GoTemplates {
    /** The field that an action prints, as in <code>{{ .Path }}</code> or <code>{{- .State.Status -}}</code>. */
    private static final Pattern FIELD = Pattern.compile("\\{\\{-?\\s*+\\.([\\w.]++)\\s*+-?}}");

    /** One action, with its braces, from {@code start} to {@code end} in its text. */
    record Action(Text text, int start, int end) {
        /** The name of the field that the action prints, without its first dot; empty for any other action. */
        String field() {
            Matcher field = FIELD.matcher(text.chars());
            return field.matches() ? field.group(1) : "";
        }
    }

    private GoTemplates() {}

    static Text asHoles(Text text) {
        return render(text, Map.of());
    }

    /** Fills in the given fields. Every other action becomes a hole. */
    static Text render(Text text, Map<String, String> fields) {
        List<Text> parts = new ArrayList<>();
        int done = 0;
        for (Action action : actionsIn(text)) {
            String known = fields.get(action.field());
            Span at = action.text().span();
            parts.add(text.slice(done, action.start()));
            parts.add(
                    known != null
                            ? Text.of(known, at)
                            : Text.of(
                                    Hole.derived(
                                            action.text().show(), action.text().holes()),
                                    at));
            done = action.end();
        }
        parts.add(text.from(done));
        return Text.concat(parts, text.origin());
    }

    static List<Action> actionsIn(Text text) {
        List<Action> actions = new ArrayList<>();
        String chars = text.chars();
        for (int start = chars.indexOf("{{"); start >= 0; ) {
            int end = endOfAction(chars, start + 2);
            if (end < 0) {
                break;
            }
            actions.add(new Action(text.slice(start, end), start, end));
            start = chars.indexOf("{{", end);
        }
        return actions;
    }

    /** Braces in a string do not end the action: <code>{{ `{{.Id}}` }}</code> is one. Returns -1 if nothing ends it. */
    private static int endOfAction(String chars, int from) {
        char quote = 0;
        boolean isEscaped = false;
        for (int i = from; i < chars.length(); i++) {
            char next = chars.charAt(i);
            if (quote == 0 && chars.startsWith("}}", i)) {
                return i + 2;
            }
            if (quote == 0 && (next == '"' || next == '`')) {
                quote = next;
            } else if (next == quote && !isEscaped) {
                quote = 0;
            }
            isEscaped = quote == '"' && next == '\\' && !isEscaped;
        }
        return -1;
    }
}
