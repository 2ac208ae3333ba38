package dev.failpath.flow.sh;

import dev.failpath.flow.state.ShellProcess;
import dev.failpath.source.Text;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The result of reading shell options, from {@code set} or from a shell's own command line.
 *
 * @param letters all the one-letter options that were turned on
 */
record ShellOptions(ShellProcess process, String letters, List<Text> operands) {
    private static final Pattern OPTION = Pattern.compile("[-+]\\S*");

    static ShellOptions read(List<Text> arguments, ShellProcess before) {
        ShellProcess process = before;
        StringBuilder letters = new StringBuilder();
        int next = 0;
        while (next < arguments.size()
                && OPTION.matcher(arguments.get(next).chars()).matches()) {
            String word = arguments.get(next++).chars();
            if (word.equals("--") || word.equals("-")) {
                break;
            }
            boolean on = word.startsWith("-");
            for (int i = 1; i < word.length() && !word.startsWith("--"); i++) {
                char letter = word.charAt(i);
                boolean named = (letter == 'o' || letter == 'O') && next < arguments.size();
                process = turning(named ? arguments.get(next++).chars() : String.valueOf(letter), on, process);
                letters.append(on ? letter : ' ');
            }
        }
        return new ShellOptions(process, letters.toString(), arguments.subList(next, arguments.size()));
    }

    static ShellProcess shopt(List<Text> arguments, ShellProcess before) {
        boolean on = arguments.stream().anyMatch(word -> word.chars().matches("-\\w*s\\w*"));
        ShellProcess process = before;
        for (Text name : arguments) {
            process = turning(name.chars(), on, process);
        }
        return process;
    }

    private static ShellProcess turning(String name, boolean on, ShellProcess process) {
        return switch (name) {
            case "e", "errexit" -> process.with(ShellProcess.Option.ERREXIT, on);
            case "E", "errtrace" -> process.with(ShellProcess.Option.ERRTRACE, on);
            case "x", "xtrace" -> process.with(ShellProcess.Option.XTRACE, on);
            case "pipefail" -> process.with(ShellProcess.Option.PIPEFAIL, on);
            case "inherit_errexit" -> process.with(ShellProcess.Option.INHERIT_ERREXIT, on);
            default -> process;
        };
    }
}
