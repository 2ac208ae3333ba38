package dev.failpath.cloudinit;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Explains a text that has none of cloud-init's headers at its start: it is for another reader, or its header is amiss. */
public final class UntypedText {
    private static final Pattern WINDOWS = Pattern.compile(
            "(?i)\\A\\uFEFF?\\s*(#ps1|rem cmd|(---\\s+)?version:[^\\n]*\\s+tasks:)|(?m)^[ \\t\\uFEFF]*(<\\w+>\\w*</\\w+>\\s*)?<(powershell|script)>");
    private static final Pattern IGNITION = Pattern.compile("\\A\\s*\\{[\\s\\S]*\"ignition\"\\s*:");
    private static final Pattern TOML = Pattern.compile("(?m)^[ \\t]*\\[[\\w\".-]+]\\s*$");
    private static final Pattern HEADER =
            Pattern.compile("(?i)#! ?/\\S.*|#cloud-(config|boothook)|content-type:\\s*multipart/.*");
    private static final Pattern MISSPELT =
            Pattern.compile("(?i)#+\\s*cloud[-_ ]?(config|init)|(#\\s+!|!#|[#!])\\s*(/usr)?/bin/(env )?(ba)?sh\\b.*");
    private static final Pattern CONFIG_KEY = Pattern.compile("(?m)(^|[{,])\"?(runcmd|bootcmd|write_files)\"?:");
    private static final String IGNORED =
            "cloud-init does not know the text's type, logs a warning, and runs none of it";

    private UntypedText() {}

    /** Names the format of a text that is plainly for another reader than cloud-init or a shell. */
    static Optional<String> foreignFormatOf(Text text) {
        return isForWindows(text)
                ? Optional.of("PowerShell or cmd")
                : IGNITION.matcher(text.chars()).find() ? Optional.of("Ignition") : Optional.empty();
    }

    /** A script or a cloud-config may well write a web page with a line that starts with a script tag. */
    static boolean isForWindows(Text text) {
        return WINDOWS.matcher(text.chars()).find()
                && !text.chars().contains("#!/")
                && !text.chars().contains("#cloud-config")
                && !CONFIG_KEY.matcher(text.chars()).find();
    }

    static UserData explain(Text text, CommandTable commands) {
        Text bare = text.stripLeading();
        Optional<String> format = foreignFormatOf(text);
        if (format.isPresent()) {
            return UserData.of(Unread.notShell(format.get(), firstLineOf(bare)));
        }
        for (Text line : bare.split("\n")) {
            Text words = line.stripLeading().stripTrailing();
            if (HEADER.matcher(words.chars()).matches()) {
                if (!words.chars().startsWith("#") && !MimeArchive.isMessage(text)) {
                    return ignored(
                            words.span(),
                            "This MIME archive has no `MIME-Version` header, so none of it runs",
                            "Put `MIME-Version: 1.0` directly below this line.");
                }
                return ignored(
                        words.span(),
                        "This header is not at the very start, so nothing below it runs",
                        "Make it the first line, with nothing before it.");
            }
            if (MISSPELT.matcher(words.chars()).matches()) {
                return ignored(
                        words.span(),
                        "cloud-init does not take this for a header, so nothing below it runs",
                        "Write exactly "
                                + (words.chars().contains("/") ? "`#!` and the path of the shell" : "`#cloud-config`")
                                + ", in the first line.");
            }
            if (words.chars().indexOf(Text.HOLE) == 0) {
                return UserData.of(Unread.unknownScript(words.slice(0, 1), words.span()));
            }
            if (!words.isEmpty()
                    && !words.chars().startsWith("#")
                    && !words.chars().equals("---")) {
                return withoutHeader(text, words, commands);
            }
        }
        return UserData.NONE;
    }

    private static UserData withoutHeader(Text text, Text firstLine, CommandTable commands) {
        if (CONFIG_KEY.matcher(text.chars()).find() && !firstLine.chars().contains("=")) {
            return ignored(
                    firstLine.span(),
                    "This cloud-config has no header, so none of it runs",
                    "Make `#cloud-config` its first line.");
        }
        List<Text> words = firstLine.split(" ");
        if (words.get(0).chars().matches("set|export|cd|echo|(/usr)?/s?bin/\\S+|\\S+\\.sh")
                || (words.size() > 1
                        && !words.get(1).chars().equals("=")
                        && commands.describe(words, null).effect() != Behaviour.Effect.UNKNOWN)) {
            return ignored(
                    firstLine.span(),
                    "This script has no `#!` line, so it never runs",
                    "Make `#!/bin/bash` its first line.");
        }
        return UserData.of(
                TOML.matcher(text.chars()).find()
                        ? Unread.notShell("a reader of TOML", firstLine.span())
                        : new Unread(
                                firstLine.span(),
                                "it starts with neither `#!` nor `#cloud-config`, so cloud-init does not run it",
                                "If another program of the image reads it, add `# failpath-ignore: unread-script`. Otherwise add the header."));
    }

    static UserData ignored(Span at, String message, String help) {
        return UserData.of(new BootDefect(at, message, help, IGNORED, false));
    }

    /** The place of a text's first line. */
    public static Span firstLineOf(Text text) {
        int end = text.chars().indexOf('\n');
        return text.slice(0, end < 0 ? text.length() : end).stripTrailing().span();
    }
}
