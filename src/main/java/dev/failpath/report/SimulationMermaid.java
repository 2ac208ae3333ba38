package dev.failpath.report;

import dev.failpath.simulate.Fate;
import dev.failpath.simulate.Run;
import dev.failpath.simulate.Simulation;
import dev.failpath.simulate.Topology;
import dev.failpath.simulate.Trial;
import dev.failpath.simulate.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A flowchart in a Markdown fence, for a pull request comment. Every mark is a word too, and not only a colour. */
public record SimulationMermaid(Path workingFolder) implements SimulationReport {
    /** Mermaid refuses more than 500 edges or 50,000 characters, and a comment is no place for a large graph. */
    private static final int MOST_BLOCKS = 60;

    private static final int MOST_EDGES = 400;

    /** What is said under a block's name. Lower ranks are drawn first, and those below {@code QUIET} stand out. */
    private record Mark(List<String> lines, int rank) {
        static final int FAILED = 0;
        static final int AFFECTED = 1;
        static final int QUIET = 2;
    }

    @Override
    public void write(Simulation simulation, Writer out) throws IOException {
        Account account = new Account(simulation, workingFolder);
        List<Topology.Block> blocks = simulation.topology().blocks();
        List<Mark> marks = simulation.asked() == null ? worstVerdicts(blocks, simulation) : fates(blocks, simulation);
        Set<Integer> drawn = IntStream.range(0, blocks.size())
                .boxed()
                .sorted(Comparator.comparingInt(block -> marks.get(block).rank()))
                .limit(MOST_BLOCKS)
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> caption = new ArrayList<>(caption(account));
        if (drawn.size() < blocks.size()) {
            caption.add((blocks.size() - drawn.size()) + " more resources are not drawn.");
        }
        caption.addAll(simulation.notes());
        List<String> lines =
                new ArrayList<>(List.of("```mermaid", "flowchart LR", "  caption[" + label(caption) + "]:::caption"));
        for (int block : drawn) {
            Mark mark = marks.get(block);
            lines.add("  n" + block + "["
                    + label(Stream.concat(Stream.of(blocks.get(block).path()), mark.lines().stream())
                            .toList()) + "]"
                    + List.of(":::failed", ":::affected", "").get(mark.rank()));
        }
        drawn.stream()
                .flatMap(block -> blocks.get(block).next().stream()
                        .filter(drawn::contains)
                        .map(next -> "  n" + block + " --> n" + next))
                .limit(MOST_EDGES)
                .forEach(lines::add);
        lines.addAll(List.of(
                "  classDef caption fill:none,stroke:none",
                "  classDef failed stroke:#d1242f,stroke-width:4px",
                "  classDef affected stroke:#bf8700,stroke-width:2px,stroke-dasharray:5 4",
                "```"));
        out.write(String.join("\n", lines) + "\n");
    }

    private static List<String> caption(Account account) {
        if (account.simulation().asked() == null) {
            return List.of("The worst that one failure in each resource comes to.");
        }
        Trial trial = account.simulation().trials().get(0);
        return List.of(account.headline(trial), trial.verdict().label() + ": " + account.meaningOf(trial) + ".");
    }

    private static List<Mark> worstVerdicts(List<Topology.Block> blocks, Simulation simulation) {
        Map<Integer, Trial> worst = new HashMap<>();
        simulation
                .trials()
                .forEach(trial -> worst.putIfAbsent(
                        Objects.requireNonNull(trial.scenario().fault()).instance(), trial));
        return blocks.stream()
                .map(block -> block.instances().stream()
                        .map(worst::get)
                        .filter(Objects::nonNull)
                        .min(Comparator.comparing(Trial::verdict))
                        .map(trial -> new Mark(
                                List.of(trial.verdict().label() + ", blocks " + trial.blocks()),
                                trial.verdict().compareTo(Verdict.LEAKS) < 0
                                        ? Mark.FAILED
                                        : trial.verdict() == Verdict.LEAKS ? Mark.AFFECTED : Mark.QUIET))
                        .orElse(new Mark(List.of(), Mark.QUIET)))
                .toList();
    }

    private static List<Mark> fates(List<Topology.Block> blocks, Simulation simulation) {
        Trial trial = simulation.trials().get(0);
        List<Run> runs = simulation.simulator().runs(trial.scenario());
        List<Mark> marks = new ArrayList<>();
        for (Topology.Block block : blocks) {
            List<String> lines = new ArrayList<>();
            boolean affected = false;
            for (Run run : runs) {
                Map<Fate, Long> counts = block.instances().stream()
                        .collect(Collectors.groupingBy(run::fateOf, TreeMap::new, Collectors.counting()));
                affected |= counts.keySet().stream().anyMatch(Fate::isTrouble);
                lines.add("run " + (lines.size() + 1) + ": "
                        + counts.entrySet().stream()
                                .map(count -> (block.instances().size() > 1 ? count.getValue() + " " : "")
                                        + count.getKey().label())
                                .collect(Collectors.joining(", ")));
            }
            boolean failed = trial.faulty() != null
                    && block.instances().contains(trial.faulty().instance());
            if (failed) {
                lines.add(0, "the fault is here");
            }
            marks.add(new Mark(lines, failed ? Mark.FAILED : affected ? Mark.AFFECTED : Mark.QUIET));
        }
        return marks;
    }

    /** All but plain characters become entities, which neither Mermaid nor the Markdown around it reads as syntax. */
    private static String label(List<String> lines) {
        return lines.stream()
                .map(line -> Terminal.plain(line.replace("`", ""))
                        .codePoints()
                        .mapToObj(c -> Character.isLetterOrDigit(c) || " .,-/".indexOf(c) >= 0
                                ? Character.toString(c)
                                : "#" + c + ";")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("<br>", "\"", "\""));
    }
}
