package dev.failpath.shell;

import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The languages that are mistaken for shell, since {@code local-exec} names no shell by default. A script is tested only
 * after it has failed to parse, and the answer changes only how that is explained.
 */
enum WindowsSyntax {
    /** {@code Get-Item}, {@code $env:PATH}, {@code $name = 1}, {@code [IO.File]::Exists} or {@code foreach (}. */
    POWERSHELL(
            "PowerShell",
            "[\"pwsh\", \"-Command\"]",
            "(?m)(?:^|[;|({=])[ \\t]*+[A-Z][a-z]++-[A-Z][A-Za-z]++|\\$(?i:env):\\w|^[ \\t]*+\\$\\w++[ \\t]++=|\\[[\\w.]++]::\\w"
                    + "|\\b(?i:foreach)[ \\t]*+\\(|^[ \\t]*+(?i:powershell|pwsh)\\b"),

    /** {@code @echo off}, {@code if not exist}, {@code for /f} or {@code %PATH%}. */
    CMD(
            "cmd",
            "[\"cmd\", \"/C\"]",
            "(?m)(?i:@echo off|\\bif (?:not )?(?:exist|errorlevel|defined) |\\bfor (?:/[dflr] |%%?\\w in ))|%[A-Za-z_]{3,}+%");

    private final String language;
    private final String interpreter;
    private final Pattern signs;

    WindowsSyntax(String language, String interpreter, String signs) {
        this.language = language;
        this.interpreter = interpreter;
        this.signs = Pattern.compile(signs);
    }

    /** A script with a {@code #!} line has said what it is. */
    static Optional<WindowsSyntax> of(Text script) {
        return Stream.of(values())
                .filter(syntax -> !script.chars().startsWith("#!")
                        && syntax.signs.matcher(script.chars()).find())
                .findFirst();
    }

    SyntaxException explain(Span at) {
        return new SyntaxException(
                at,
                "it looks like " + language + ", and only sh and bash are read",
                "Say so with `interpreter = " + interpreter
                        + "`, or in a connection with `target_platform = \"windows\"`:"
                        + " a POSIX shell fails on it. Then check its error handling by other means.");
    }
}
