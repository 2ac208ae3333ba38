package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import dev.failpath.simulate.Addresses;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.scope.InstanceKey;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Writes command lines of Terraform or OpenTofu that can be pasted into a POSIX shell in the working folder. */
record EngineCommands(Deployment deployment, Path workingFolder, EngineOptions options) {
    /** What the user has to fill in where the files do not give an instance's key. The engine refuses {@code [*]}. */
    static final String KEY = "KEY";

    String engine() {
        if (options.unit().isPresent()) {
            return "terragrunt";
        }
        return deployment.engine() == Engine.OPENTOFU ? "tofu" : "terraform";
    }

    /** Returns a command that only reads or edits the state. */
    String onState(String arguments) {
        Path unit = options.unit().orElse(null);
        if (unit != null) {
            // Terragrunt has no shortcut for some commands, such as `untaint`.
            return "terragrunt run"
                    + (unit.equals(workingFolder) ? "" : " --working-dir " + pathFrom(workingFolder, unit)) + " -- "
                    + arguments;
        }
        return engine() + (root().equals(workingFolder) ? "" : " -chdir=" + pathFrom(workingFolder, root())) + " "
                + arguments;
    }

    /** Returns a command that makes a plan, and so needs the variables. The engine reads their files from the root module. */
    String planning(String arguments) {
        return onState(arguments)
                + options.variableFiles().stream()
                        .map(file -> " -var-file=" + variableFile(file))
                        .collect(Collectors.joining());
    }

    /** Returns an instance's address as one word, with {@link #KEY} for each key that is not known. */
    static String word(String address) {
        return quoted(Addresses.join(Addresses.segmentsOf(address).stream()
                .map(segment -> segment.equals(InstanceKey.SYMBOLIC) ? "[" + KEY + "]" : escaped(segment))
                .toList()));
    }

    /** Returns the command that lists the instances which a symbolic address stands for. */
    String listing(String address) {
        List<String> segments = Addresses.segmentsOf(address);
        return onState(
                "state list " + word(Addresses.join(segments.subList(0, segments.indexOf(InstanceKey.SYMBOLIC)))));
    }

    /** Under Terragrunt the engine runs in a copy of the module, so a relative path would lead elsewhere. */
    private String variableFile(Path file) {
        return options.unit().isEmpty()
                ? pathFrom(root(), file)
                : (file.startsWith(workingFolder) ? "\"$PWD\"/" : "") + pathFrom(workingFolder, file);
    }

    private Path root() {
        return deployment.modules().get(0).folder();
    }

    private String pathFrom(Path base, Path path) {
        Path shown = path.startsWith(workingFolder) && base.startsWith(workingFolder) ? base.relativize(path) : path;
        return quoted(shown.toString().replace(File.separatorChar, '/'));
    }

    /** Writes what a terminal report would show in another way, such as a tab, as an escape that the engine reads. */
    private static String escaped(String segment) {
        return segment.replace("##[", "#\\u0023[")
                .codePoints()
                .mapToObj(Character::toString)
                .map(each -> Terminal.printable(each).equals(each) ? each : "\\u%04X".formatted(each.codePointAt(0)))
                .collect(Collectors.joining());
    }

    private static String quoted(String word) {
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
