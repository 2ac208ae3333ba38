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
 * Remembers which variants of a host's actions have been interpreted. Two variants are the same if they start the same
 * programs, and those find the same text in the files that they read. So an upload that no script reads makes no
 * variant.
 */
final class AnalysedVariants {
    private final Map<List<ActionKey>, Map<List<Lookup>, Set<List<Found>>>> analysed = new HashMap<>();
    private long characters;

    private sealed interface ActionKey {}

    private record LaunchKey(Launch.Program program, Map<String, Text> environment, Text folder) implements ActionKey {}

    private record OtherKey(MachineAction action) implements ActionKey {}

    private record Lookup(int action, String path, boolean isFolder) {
        Found in(ScriptFiles files) {
            return isFolder
                    ? new Found(Optional.empty(), files.list(path))
                    : new Found(Optional.ofNullable(files.open(path)), List.of());
        }
    }

    private record Found(Optional<Text> contents, List<String> entries) {}

    private record RecordedFiles(int action, ScriptFiles files, Map<Lookup, Found> lookups) implements ScriptFiles {
        @Override
        public @Nullable Text open(String path) {
            return find(new Lookup(action, path, false)).contents().orElse(null);
        }

        @Override
        public List<String> list(String folder) {
            return find(new Lookup(action, folder, true)).entries();
        }

        private Found find(Lookup lookup) {
            return lookups.computeIfAbsent(lookup, unused -> lookup.in(files));
        }
    }

    /** Passes the actions to {@code analyse}, unless the same variant has been analysed already. Returns whether it did. */
    boolean ifNew(List<MachineAction> actions, Consumer<List<MachineAction>> analyse) {
        Map<List<Lookup>, Set<List<Found>>> alike = analysed.computeIfAbsent(
                actions.stream().map(AnalysedVariants::keyOf).toList(), unused -> new LinkedHashMap<>());
        Map<Lookup, Found> tried = new HashMap<>();
        for (Map.Entry<List<Lookup>, Set<List<Found>>> earlier : alike.entrySet()) {
            List<Found> now = earlier.getKey().stream()
                    .map(lookup -> tried.computeIfAbsent(
                            lookup,
                            unused -> lookup.in(((MachineAction.Run) actions.get(lookup.action()))
                                    .launch()
                                    .files())))
                    .toList();
            if (earlier.getValue().contains(now)) {
                return false;
            }
        }
        Map<Lookup, Found> lookups = new LinkedHashMap<>();
        List<MachineAction> recorded = new ArrayList<>();
        for (MachineAction action : actions) {
            recorded.add(
                    action instanceof MachineAction.Run run
                            ? recording(run.launch(), recorded.size(), lookups)
                            : action);
        }
        analyse.accept(recorded);
        alike.computeIfAbsent(List.copyOf(lookups.keySet()), unused -> new HashSet<>())
                .add(List.copyOf(lookups.values()));
        lookups.values()
                .forEach(found ->
                        characters += found.contents().map(Text::length).orElse(0));
        return true;
    }

    /** The total length of the scripts and files that have been analysed, which the caller limits. */
    long characters() {
        return characters;
    }

    private MachineAction recording(Launch launch, int action, Map<Lookup, Found> lookups) {
        characters += launch.program() instanceof Launch.Executable script
                ? script.contents().length()
                : ((Launch.Command) launch.program())
                        .words().stream().mapToInt(Text::length).sum();
        return new MachineAction.Run(new Launch(
                launch.program(),
                launch.environment(),
                launch.folder(),
                new RecordedFiles(action, launch.files(), lookups),
                launch.at()));
    }

    private static ActionKey keyOf(MachineAction action) {
        return action instanceof MachineAction.Run run
                ? new LaunchKey(
                        run.launch().program(),
                        run.launch().environment(),
                        run.launch().folder())
                : new OtherKey(action);
    }
}
