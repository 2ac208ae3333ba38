package dev.failpath.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates small harmless scripts. Each {@code systemctl start N} appears once, and the tests replace {@code
 * systemctl} with a stub. No script depends on timing: pipeline stages and background jobs only run that stub and
 * builtins.
 */
final class ScriptGenerator {
    private final Random random;
    private final boolean bash;
    private final List<String> functions = new ArrayList<>();
    private int steps;
    private int counters;

    ScriptGenerator(long seed, boolean bash) {
        this.random = new Random(seed);
        this.bash = bash;
    }

    String script() {
        StringBuilder script = new StringBuilder("s=0\n" + pick("", "set -e\n", "set -e\n"));
        script.append(
                bash ? pick("", "", "set -o pipefail\n", "shopt -s inherit_errexit\n", "trap 'exit 7' ERR\n") : "");
        script.append(pick(
                "", "", "", "", "trap 'echo bye' EXIT\n", "trap 'exit 0' EXIT\n", "trap 'r=$?; true; exit $r' EXIT\n"));
        for (int i = random.nextInt(3); i > 0; i--) {
            script.append("f%d() {\n%s\n%s}\n"
                    .formatted(
                            i,
                            list(1),
                            pick("", "", "return $?\n", "return 0\n", "return\n", "local v=$(" + step() + ")\n")));
            functions.add("f" + i);
        }
        return script + list(2) + "\n" + pick("", "", "exit $s\n");
    }

    private String list(int depth) {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(unused -> statement(depth))
                .collect(Collectors.joining("\n"));
    }

    private String statement(int depth) {
        return switch (random.nextInt(16)) {
            case 0 -> command(depth) + " && " + command(depth);
            case 1 -> command(depth) + " || " + pick("true", "exit 3", "s=1", "{ echo no; exit 4; }", command(depth));
            case 2 -> command(depth) + " && " + command(depth) + " || " + command(depth);
            case 3 -> "! " + command(depth);
            case 4 -> step() + " | " + pick("cat", step());
            case 5 -> pick("set -e", "set +e", "echo hello");
            case 6 ->
                command(depth) + "\n"
                        + pick(
                                "s=$?",
                                "[ $? -eq 0 ] || exit 5",
                                "if [ $? -ne 0 ]; then " + step() + "; fi",
                                "case $? in 0) ;; *) exit 6 ;; esac");
            case 7 -> "{ " + step() + " &\n" + pick("wait", "wait $!") + "; }";
            case 8 ->
                bash
                        ? step() + " | " + step() + "\n" + pick("s=${PIPESTATUS[0]}", "[[ ${PIPESTATUS[1]} == 0 ]]")
                        : step();
            default -> command(depth);
        };
    }

    private String command(int depth) {
        int inner = depth - 1;
        return switch (random.nextInt(depth > 0 ? 18 : 6)) {
            case 0 -> functions.isEmpty() ? step() : functions.get(random.nextInt(functions.size()));
            case 1 -> pick("true", "true", "false", "[ $s -eq 0 ]");
            case 6 -> "( " + list(inner) + "\n)";
            case 7 -> "{ " + list(inner) + "\n}";
            case 8 ->
                "if " + command(inner) + "; then " + list(inner) + pick("\n", "\nelse " + list(inner) + "\n") + "fi";
            case 9 ->
                "for i in 1 2; do " + list(inner) + "\n" + pick("", step() + " && break\n", step() + " || continue\n")
                        + "done";
            case 10 -> retry("n" + counters++);
            case 11 -> pick("v=", "export v=", "echo ") + "\"$( " + list(inner) + "\n)\"";
            case 12 -> pick("sh", "bash") + pick(" -c '", " -ec '") + step() + pick("; ", " && ", " | ") + step() + "'";
            case 13 -> "eval '" + step() + "; " + step() + "'";
            case 14 -> "case a in b) false ;; a*) " + list(inner) + "\n;; esac";
            default -> step();
        };
    }

    private String retry(String counter) {
        return "{ %1$s=0; until %2$s; do %1$s=$((%1$s + 1)); [ $%1$s -lt 3 ] || %3$s; done; }"
                .formatted(counter, step(), pick("break", "exit 8"));
    }

    private String step() {
        return "systemctl start " + steps++;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
