package dev.failpath.check;

import java.util.List;
import java.util.Random;

/** Makes scripts of file commands that touch nothing outside their working folder, in the idioms that a fix must respect. */
final class HarmlessScripts {
    /** The working folder before a run. {@code bin} is a link to a folder, as it is at the root of current systems. */
    static final String SET_UP = "mkdir old real; echo one > seed; echo two > old/data; ln -s real bin";

    /** In each, {@code #} becomes a name that is new, and {@code @} one that may or may not exist. */
    private static final List<String> STATEMENTS = List.of(
            "mkdir #",
            "mkdir -p #/inner",
            "cp seed #",
            "cp seed #; rm #",
            "cp @ # 2>/dev/null",
            "mkdir @ 2>/dev/null",
            "mkdir @/inner 2>/dev/null",
            "rm @ 2>/dev/null",
            "rm -f @",
            "rm -i seed </dev/null 2>/dev/null",
            "ln -s ../# bin",
            "ln -s seed #",
            "ln -sT seed #",
            "echo line >> #",
            "sed -i s/one/three/ seed",
            "grep -q two seed",
            "found=$(grep absent seed)",
            "[ -e @ ]",
            "[ -e @ ] && cp seed #",
            "[ -d @ ] || cp seed #",
            "cmp -s seed old/data",
            "grep absent seed | wc -l > #",
            "cat seed | grep absent",
            "mkdir @ 2>/dev/null && cp seed # || cp seed #.other",
            "mkdir old 2>/dev/null; if [ $? -ne 0 ]; then cp seed #; fi",
            "if mkdir old 2>/dev/null; then cp seed #; fi",
            "lock() { mkdir old; }; lock 2>/dev/null || cp seed #",
            "maybe() { [ -e absent ] && cp seed #; }; maybe",
            "( cd old; cp data ../# )",
            "for n in a b; do cp seed #$n; done",
            "mkdir #; cp seed #/a; cp #/a #.copy; rm -r #",
            "trap 'rm -f #' EXIT; cp seed #",
            "! grep -q one seed",
            "command -v absent-tool >/dev/null",
            "rmdir old 2>/dev/null");

    private static final List<String> NAMES = List.of("old", "seed", "absent", "real");

    private HarmlessScripts() {}

    static String of(long seed) {
        Random random = new Random(seed);
        StringBuilder script = new StringBuilder(random.nextInt(4) == 0 ? "set -e\n" : "");
        for (int i = 2 + random.nextInt(4); i > 0; i--) {
            // The first four are ordinary work, which is what gets fixed.
            String statement = STATEMENTS.get(random.nextInt(random.nextBoolean() ? 4 : STATEMENTS.size()));
            script.append(statement
                            .replace("#", "new" + i)
                            .replace("@", NAMES.get(random.nextInt(NAMES.size())))
                            .replace("; ", random.nextBoolean() || statement.contains("; then") ? "; " : "\n"))
                    .append('\n');
        }
        return script + "echo done > finished\n";
    }
}
