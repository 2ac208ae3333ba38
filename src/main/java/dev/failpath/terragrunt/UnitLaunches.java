package dev.failpath.terragrunt;

import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.ProjectFiles;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.source.Limit;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes the programs that a unit starts. They run in a copy of the module with the unit's own files laid over it.
 *
 * @param module the module, if it is in the project
 */
record UnitLaunches(UnitContext context, Optional<Path> module) implements ScriptFiles {

    /** Returns the words of a list, or none if the list itself is not known. */
    static List<Text> wordsOf(Value list, Span at) {
        return Values.partsOf(list).stream()
                .filter(word -> Values.isPrimitive(word) || word instanceof Value.Unknown)
                .map(word -> Values.toText(word, at))
                .toList();
    }

    /** Returns the start of a program, with no shell around it. */
    MachineAction run(List<Text> words, Text folder, Span at) {
        for (Text word : words) {
            Optional<Limit> limit = Limit.in(word);
            if (limit.isPresent()) {
                return new MachineAction.Opaque(Unread.pastLimit(limit.get(), at));
            }
        }
        if (words.isEmpty() || words.get(0).onlyHole() != null) {
            return new MachineAction.Opaque(new Unread(
                    at,
                    "its program is not known before it runs",
                    "Name the program in the first word, and pass only values to it."));
        }
        return new MachineAction.Run(new Launch(new Launch.Command(words, false, null), Map.of(), folder, this, at));
    }

    /** Returns the secrets from {@code get_env} in a list of words. Terragrunt's error for a failed program quotes all its words. */
    static List<ScriptAnalysis.PrintedSecret> secretsIn(List<Text> words, Span header) {
        List<ScriptAnalysis.PrintedSecret> secrets = new ArrayList<>();
        for (Text piece : words.stream().flatMap(word -> word.pieces().stream()).toList()) {
            Span at = piece.splices().stream().findFirst().orElse(piece.origin());
            piece.holes().stream()
                    .flatMap(hole -> hole.marks().stream())
                    .filter(ConfigFunctions.SecretVariable.class::isInstance)
                    .map(mark -> ((ConfigFunctions.SecretVariable) mark).name())
                    .forEach(name -> secrets.add(new ScriptAnalysis.PrintedSecret(
                            at,
                            "The program inherits the environment, so let it or a shell read `$" + name + "`.",
                            List.of(
                                    new Note(at, "Terragrunt puts the value of `" + name + "` into the command line"),
                                    new Note(header, "If the command fails, Terragrunt's error quotes that line")))));
        }
        return secrets;
    }

    @Override
    public @Nullable Text open(String path) {
        return placesOf(path)
                .map(files()::open)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public List<String> list(String folder) {
        return placesOf(folder)
                .flatMap(place -> files().list(place).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private ProjectFiles files() {
        return new ProjectFiles(context.tree(), context.tree().root(), context::noteRead);
    }

    /** Returns where a file may come from, as paths from the project root. */
    private Stream<String> placesOf(String path) {
        return Stream.concat(Stream.of(context.folder()), module.stream())
                .flatMap(start -> context.paths().resolve(start, path).stream())
                .distinct()
                .map(place -> AbsolutePaths.between(context.tree().root(), place));
    }
}
