package dev.failpath.host;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The variants of some steps that have been followed. Two are the same if they start the same programs, and those find
 * the same in the files that they read. So an upload that no script reads makes no variants.
 */
public final class AnalysedVariants {
    private final Map<List<Start>, Map<List<Lookup>, Set<List<Found>>>> followed = new HashMap<>();
    private long characters;

    private sealed interface Start {}

    private record Started(Launch.Program program, Map<String, Text> environment, Text folder) implements Start {}

    private record Other(MachineAction step) implements Start {}

    private record Lookup(int step, String path, boolean isFolder) {
        Found in(ScriptFiles files) {
            return isFolder
                    ? new Found(Optional.empty(), files.list(path))
                    : new Found(Optional.ofNullable(files.open(path)), List.of());
        }
    }

    private record Found(Optional<Text> contents, List<String> entries) {}

    private record RecordedFiles(int step, ScriptFiles files, Map<Lookup, Found> record) implements ScriptFiles {
        @Override
        public @Nullable Text open(String path) {
            return find(new Lookup(step, path, false)).contents().orElse(null);
        }

        @Override
        public List<String> list(String folder) {
            return find(new Lookup(step, folder, true)).entries();
        }

        private Found find(Lookup lookup) {
            return record.computeIfAbsent(lookup, unused -> lookup.in(files));
        }
    }

    /** Hands the steps on, unless the same ones have been. */
    public void ifNew(List<MachineAction> steps, Consumer<List<MachineAction>> follow) {
        Map<List<Lookup>, Set<List<Found>>> alike = followed.computeIfAbsent(
                steps.stream().map(AnalysedVariants::startOf).toList(), unused -> new LinkedHashMap<>());
        Map<Lookup, Found> tried = new HashMap<>();
        for (Map.Entry<List<Lookup>, Set<List<Found>>> earlier : alike.entrySet()) {
            List<Found> now = earlier.getKey().stream()
                    .map(lookup -> tried.computeIfAbsent(
                            lookup,
                            unused -> lookup.in(((MachineAction.Run) steps.get(lookup.step()))
                                    .launch()
                                    .files())))
                    .toList();
            if (earlier.getValue().contains(now)) {
                return;
            }
        }
        Map<Lookup, Found> record = new LinkedHashMap<>();
        List<MachineAction> recorded = new ArrayList<>();
        for (MachineAction step : steps) {
            recorded.add(
                    step instanceof MachineAction.Run run ? recording(run.launch(), recorded.size(), record) : step);
        }
        follow.accept(recorded);
        alike.computeIfAbsent(List.copyOf(record.keySet()), unused -> new HashSet<>())
                .add(List.copyOf(record.values()));
        record.values()
                .forEach(found ->
                        characters += found.contents().map(Text::length).orElse(0));
    }

    /** The length of all the scripts and files that have been handed on. */
    public long characters() {
        return characters;
    }

    private MachineAction recording(Launch launch, int step, Map<Lookup, Found> record) {
        characters += launch.program() instanceof Launch.Executable script
                ? script.contents().length()
                : ((Launch.CommandLine) launch.program())
                        .words().stream().mapToInt(Text::length).sum();
        return new MachineAction.Run(new Launch(
                launch.program(),
                launch.environment(),
                launch.folder(),
                new RecordedFiles(step, launch.files(), record),
                launch.at()));
    }

    private static Start startOf(MachineAction step) {
        return step instanceof MachineAction.Run run
                ? new Started(
                        run.launch().program(),
                        run.launch().environment(),
                        run.launch().folder())
                : new Other(step);
    }
}
