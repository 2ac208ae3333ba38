package dev.failpath.eval.function;

import com.google.re2j.Pattern;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.PosixPaths;
import java.util.List;

/** Implements {@code fileset}: lists the regular files that match a pattern, including hidden files. */
final class FileSet {
    private static final String SPECIAL = "*?[{\\";

    private FileSet() {}

    static Value of(String folder, FunctionArguments args) {
        String pattern = PosixPaths.clean(args.string(1).replaceFirst("^/+", ""));
        // Terraform joins the folder and the pattern before it matches, so a `*` in the folder would be a wildcard too.
        if (args.context().skipsHashes() || firstSpecial(folder) < folder.length() || pattern.contains("..")) {
            throw EvalException.notKnown();
        }
        String start = pattern.substring(0, pattern.lastIndexOf('/', firstSpecial(pattern)) + 1);
        String rest = pattern.substring(start.length());
        int depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length;
        Pattern matching = RegexFunctions.compile(toRegex(rest), args.context());
        List<String> files =
                args.context().files().under(PosixPaths.clean(PosixPaths.clean(folder) + "/" + start), depth);
        args.context().spend((long) files.size() * rest.length());
        return Values.toSet(
                files.stream()
                        .filter(matching::matches)
                        .map(file -> args.computed(start + file))
                        .toList(),
                Type.STRING);
    }

    private static int firstSpecial(String pattern) {
        int at = 0;
        while (at < pattern.length() && SPECIAL.indexOf(pattern.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    /**
     * Translates a glob. Two stars cross folders only as a whole segment: {@code **.sh} is the same as {@code *.sh}.
     */
    private static String toRegex(String glob) {
        StringBuilder regex = new StringBuilder("(?s)");
        int braces = 0;
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            int classEnd = c == '[' ? glob.indexOf(']', at) : -1;
            boolean isSegment = glob.startsWith("**", at) && (at == 0 || glob.charAt(at - 1) == '/');
            if (isSegment && (glob.startsWith("**/", at) || at + 2 == glob.length())) {
                regex.append(at + 2 == glob.length() ? ".*" : "(?:.*/)?");
                at += 2;
            } else if (classEnd > 0 && glob.substring(at + 1, classEnd).matches("\\^?[\\w.][\\w.-]*")) {
                regex.append(glob.substring(at, classEnd + 1).replace("[^", "[^/"));
                at = classEnd;
            } else if (c == '[' || c == '\\' || (braces > 0 && (c == '/' || glob.startsWith("**", at)))) {
                throw EvalException.notKnown();
            } else if (c == '{' || (braces > 0 && (c == '}' || c == ','))) {
                braces += c == '{' ? 1 : c == '}' ? -1 : 0;
                regex.append(c == '{' ? "(?:" : c == '}' ? ")" : "|");
            } else {
                regex.append(c == '*' ? "[^/]*" : c == '?' ? "[^/]" : Pattern.quote(String.valueOf(c)));
            }
        }
        return regex.toString();
    }
}
