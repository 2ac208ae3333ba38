package dev.failpath.host;

import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises {@code sh} in a {@code #!} line or as the name of an interpreter, for the fix that switches to bash. */
public final class PlainShell {
    private static final Pattern NAME = Pattern.compile("(#! ?)?(/usr)?/bin/(env )?sh\\b|^sh$");

    private PlainShell() {}

    /** True for {@code sh} and {@code /bin/sh}. */
    public static boolean isNamedBy(String program) {
        return NAME.matcher(program).matches();
    }

    /** Turns {@code #!/bin/sh} into {@code #!/bin/bash}. Empty if the line names another program. */
    public static Optional<Edit> replaceWithBash(Span shebang) {
        Matcher shell = NAME.matcher(shebang.text());
        return shell.find()
                ? Optional.of(
                        Edit.before(new Span(shebang.file(), shebang.start() + shell.end() - 2, shebang.end()), "ba"))
                : Optional.empty();
    }
}
