package dev.failpath.terraform.script;

import dev.failpath.cloudinit.BootDefect;
import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.UserData;
import dev.failpath.cloudinit.WrittenFile;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.HostDefect;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptRuns;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootArgument;
import dev.failpath.terraform.config.BootArguments;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.userdata.BootMachine;
import dev.failpath.terraform.userdata.BootReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Interprets the scripts of one boot argument in every variant, and gathers what they show. */
final class BootVariants {
    private final BootSite site;
    private final Scripts once;
    private final Scripts repeated;
    private final Set<BootDefect> defects = new LinkedHashSet<>();
    private final Map<String, HostDefect> refusals = new LinkedHashMap<>();
    private final Set<Unread> unread = new LinkedHashSet<>();
    private final Map<String, Set<WrittenFile>> files = new HashMap<>();

    private final Set<String> calls = new HashSet<>();
    private final BootShells shells = new BootShells();

    /** {@code traces} are kept by the text of the scripts, for a variant that repeats another and so is not interpreted. */
    private record Scripts(ScriptRuns runs, Set<BootScript> all, Map<List<String>, List<Trace>> traces) {}

    BootVariants(BootSite site, ScriptAnalyser analyser) {
        this.site = site;
        this.once = new Scripts(new ScriptRuns(analyser, 1), new LinkedHashSet<>(), new HashMap<>());
        this.repeated = new Scripts(new ScriptRuns(analyser, 1), new LinkedHashSet<>(), new HashMap<>());
    }

    /** Whether these scripts, and not the others, stand for the argument as a whole. */
    boolean isMain(boolean isRepeated) {
        return isRepeated == (site.argument().runner() == BootArgument.Runner.GOOGLE_AGENT);
    }

    void explore(Choices choices, Supplier<List<BootReader.Reading>> variant) {
        (isMain(true) ? repeated : once)
                .runs()
                .explore(choices, () -> variant.get().forEach(this::add));
    }

    private void add(BootReader.Reading reading) {
        UserData data = reading.data();
        defects.addAll(data.defects());
        reading.refusals().forEach(refusal -> refusals.putIfAbsent(refusal.help(), refusal));
        unread.addAll(data.unread());
        calls.addAll(reading.calls());
        data.files()
                .forEach((path, file) -> files.computeIfAbsent(path, unused -> new LinkedHashSet<>())
                        .add(file));
        List<Trace> first = run(
                data,
                script -> script.stage() == BootScript.Stage.ONCE,
                once,
                site.argument().runner() != BootArgument.Runner.AZURE_EXTENSION);
        List<Trace> later = run(data, script -> script.stage() != BootScript.Stage.ONCE, repeated, false);
        shells.add(data, Stream.concat(first.stream(), later.stream()).toList());
    }

    /** Returns the trace of the scripts. For a repeated variant, it returns those of all the variants that it may repeat. */
    private List<Trace> run(UserData data, Predicate<BootScript> wanted, Scripts scripts, boolean isMachineNew) {
        List<MachineAction> actions = BootMachine.actionsOf(data, wanted, site.name());
        List<BootScript> own = data.scripts().stream().filter(wanted).toList();
        List<String> texts = own.stream().map(script -> script.text().chars()).toList();
        if (!actions.isEmpty()
                && scripts.runs()
                        .run(List.of(
                                new ScriptedStep(actions, new ScriptedStep.Machine("boot", isMachineNew), false)))) {
            scripts.all().addAll(own);
            Trace trace = scripts.runs().lastTraceOf(0);
            scripts.traces().computeIfAbsent(texts, unused -> new ArrayList<>()).add(trace);
            return List.of(trace);
        }
        return scripts.traces().getOrDefault(texts, List.of());
    }

    /** See {@link BootReader.Reading#calls}. */
    Set<String> calls() {
        return calls;
    }

    List<BootScript> scripts(boolean isRepeated) {
        return List.copyOf((isRepeated ? repeated : once).all());
    }

    /** The entries of {@code write_files} for a path, from all the variants. */
    Set<WrittenFile> filesAt(String path) {
        return files.getOrDefault(path, Set.of());
    }

    List<Text> writtenScripts() {
        return files.values().stream()
                .flatMap(Set::stream)
                .flatMap(file -> Stream.ofNullable(file.content()))
                .toList();
    }

    List<HostDefect> defects(BootPolicy policy) {
        return Stream.concat(refusals.values().stream(), defects.stream().map(policy::explain))
                .toList();
    }

    /** The commands of all the scripts, whenever they run. */
    Stream<Invocation> commands() {
        return Stream.of(once, repeated)
                .flatMap(scripts -> scripts.runs().analysisOf(0, false).trace().commands().stream());
    }

    ScriptAnalysis analysis(boolean isRepeated) {
        Scripts scripts = isRepeated ? repeated : once;
        ScriptAnalysis found = scripts.runs()
                .completeAnalysisOf(
                        0,
                        scripts.all().stream()
                                .anyMatch(script -> !script.items().isEmpty()),
                        site.name());
        List<RerunProblem> problems = found.reruns().problems().stream()
                .filter(problem -> !isRepeated || outlastsReboot(problem.conflict()))
                .toList();
        return new ScriptAnalysis(
                        shells.narrowed(atBoot(found.trace())),
                        new ScriptAnalysis.Reruns(
                                problems, found.reruns().harm(), found.reruns().harmAtStart()),
                        List.of(),
                        found.newTargets(),
                        shells.isAlwaysBash(),
                        new Lazy<>(() -> firstVariants(
                                scripts.all(), found.firstVariants().get())))
                .withUnread(isMain(isRepeated) ? List.copyOf(unread) : List.of());
    }

    /** A template with a {@code runcmd} for each of twenty images is one script to its author, and gets one finding. */
    private static Map<Span, Span> firstVariants(Set<BootScript> scripts, Map<Span, Span> bySharedLine) {
        Map<SourceFile, Span> byTemplate = new HashMap<>();
        Map<Span, Span> firsts = new HashMap<>(bySharedLine);
        scripts.stream()
                .map(script -> script.text().spanOf(0, 0))
                .filter(start -> !Engine.isConfiguration(start.file().path()))
                .sorted()
                .forEach(start -> firsts.put(start, byTemplate.computeIfAbsent(start.file(), unused -> start)));
        return firsts;
    }

    private static boolean outlastsReboot(RerunConflict conflict) {
        return !BootArguments.isLostAtReboot(conflict.command().objectOf(conflict.use()));
    }

    /** A job may outlive a boot script, since no terminal closes and nothing waits for its output. */
    private static Trace atBoot(Trace trace) {
        return trace.without(Hazard.LostJob.class::isInstance, BootMachine::isForeignProgram);
    }
}
