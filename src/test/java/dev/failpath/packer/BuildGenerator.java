package dev.failpath.packer;

import dev.failpath.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes a build of {@code shell-local} steps whose commands are {@code systemctl start N}, with one source for each N that may fail. */
final class BuildGenerator {
    private final int seed;
    private final Path folder;
    private final SplittableRandom random;
    private int units;

    /** The script files are written to the folder. */
    BuildGenerator(int seed, Path folder) {
        this.seed = seed;
        this.folder = folder;
        this.random = new SplittableRandom(seed);
    }

    String template() {
        String second = oneOf("", "provisioner", "post-processor");
        String steps = step("provisioner") + (second.isEmpty() ? "" : step(second));
        List<String> names = IntStream.rangeClosed(0, units)
                .mapToObj(this::sourceInWhichFails)
                .toList();
        return names.stream()
                        .map(name -> "source \"null\" \"" + name + "\" { communicator = \"none\" }\n")
                        .collect(Collectors.joining())
                + "build {\nsources = [\"null." + String.join("\", \"null.", names) + "\"]\n" + steps + "}\n";
    }

    /** The commands are numbered from 1 to this. */
    int units() {
        return units;
    }

    String sourceInWhichFails(int unit) {
        return "seed" + seed + "-" + unit;
    }

    private String step(String type) {
        List<String> arguments = new ArrayList<>();
        String form = oneOf("inline", "inline", "command", "scripts");
        arguments.add(form + " = "
                + switch (form) {
                    case "inline" ->
                        "[" + oneOf("", "", "\"#!/bin/bash\", ") + "\"" + String.join("\", \"", lines()) + "\"]";
                    case "command" -> "\"" + String.join("; ", lines()) + "\"";
                    default -> "[" + scriptFile() + ", " + scriptFile() + "]";
                });
        arguments.add(oneOf("", "", "inline_shebang = \"/bin/bash\"", "inline_shebang = \"/bin/bash -e\""));
        arguments.add(oneOf(
                "",
                "",
                "",
                "execute_command = [\"/bin/sh\", \"-c\", \"{{.Vars}} bash {{.Script}}\"]",
                "execute_command = [\"/bin/sh\", \"-c\", \"{{ .Vars }} bash -e -o pipefail '{{ .Script }}'\"]",
                "execute_command = [\"bash\", \"-ec\", \"true; echo | {{.Vars}} {{.Script}}\"]"));
        arguments.add(oneOf(
                "", "", "", "", "valid_exit_codes = [0, 1]", "valid_exit_codes = [0, 3]", "valid_exit_codes = [3]"));
        arguments.add(type.equals("provisioner") ? oneOf("", "max_retries = 0", "max_retries = 1") : "");
        return type + " \"shell-local\" {\n" + String.join("\n", arguments) + "\n}\n";
    }

    private String scriptFile() {
        String name = "script" + seed + "-" + units + ".sh";
        Path file = Samples.write(
                folder,
                name,
                oneOf("", "#!/bin/sh\n", "#!/bin/sh -e\n", "#!/bin/bash\nset -eo pipefail\n") + unitLine()
                        + "\ntrue\n");
        if (!file.toFile().setExecutable(true)) {
            throw new IllegalStateException("cannot make " + file + " executable");
        }
        return "\"${path.root}/" + name + "\"";
    }

    private List<String> lines() {
        return List.of(oneOf("true", "true", "set -e"), unitLine(), random.nextBoolean() ? unitLine() : "true");
    }

    private String unitLine() {
        return "systemctl start " + ++units + oneOf("", "", "", " | cat", " || true", " && true");
    }

    private String oneOf(String... options) {
        return options[random.nextInt(options.length)];
    }
}
