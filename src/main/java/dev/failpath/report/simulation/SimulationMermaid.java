package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import dev.failpath.report.simulation.ScenarioView.Gravity;
import dev.failpath.simulate.terraform.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A flowchart in a Markdown fence, for a pull request comment. Every mark is a word too, and not only a colour. */
public record SimulationMermaid() implements SimulationReport {
    /** Mermaid refuses more than 500 edges or 50,000 characters, and a comment is no place for a large graph. */
    private static final int MOST_BLOCKS = 60;

    private static final int MOST_EDGES = 400;

    /** What is said under a block's name. The gravest are drawn first. */
    private record Caption(List<String> lines, Gravity gravity) {}

    @Override
    public void write(SimulationView account, Writer out) throws IOException {
        List<Topology.Block> blocks = account.nodes();
        List<Caption> captions = account.isSurvey() ? worstVerdicts(blocks, account) : fates(blocks, account);
        Set<Integer> drawn = IntStream.range(0, blocks.size())
                .boxed()
                .sorted(Comparator.comparing(block -> captions.get(block).gravity()))
                .limit(MOST_BLOCKS)
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> title = new ArrayList<>(title(account));
        if (drawn.size() < blocks.size()) {
            title.add((blocks.size() - drawn.size()) + " more " + account.noun() + "s are not drawn.");
        }
        List<String> edges = drawn.stream()
                .flatMap(block -> blocks.get(block).next().stream()
                        .filter(drawn::contains)
                        .map(next -> "  n" + block + " --> n" + next))
                .toList();
        if (edges.size() > MOST_EDGES) {
            title.add((edges.size() - MOST_EDGES) + " more arrows are not drawn.");
        }
        title.addAll(account.notes());
        List<String> lines =
                new ArrayList<>(List.of("```mermaid", "flowchart LR", "  caption[" + label(title) + "]:::caption"));
        for (int block : drawn) {
            Caption caption = captions.get(block);
            lines.add("  n" + block + "["
                    + label(Stream.concat(Stream.of(blocks.get(block).path()), caption.lines().stream())
                            .toList()) + "]"
                    + switch (caption.gravity()) {
                        case SEVERE -> ":::failed";
                        case HARMFUL -> ":::affected";
                        case MILD -> "";
                    });
        }
        edges.stream().limit(MOST_EDGES).forEach(lines::add);
        lines.addAll(List.of(
                "  classDef caption fill:none,stroke:none",
                "  classDef failed stroke:#d1242f,stroke-width:4px",
                "  classDef affected stroke:#bf8700,stroke-width:2px,stroke-dasharray:5 4",
                "```"));
        out.write(String.join("\n", lines) + "\n");
    }

    private static List<String> title(SimulationView account) {
        if (account.isSurvey()) {
            return List.of("The worst that one failure in each " + account.noun() + " comes to.");
        }
        ScenarioView story = account.stories().get(0);
        return List.of(story.headline(), story.verdict() + ": " + story.meaning() + ".");
    }

    private static List<Caption> worstVerdicts(List<Topology.Block> blocks, SimulationView account) {
        List<? extends ScenarioView> stories = account.stories();
        Map<Integer, Integer> ranks = new HashMap<>();
        IntStream.range(0, stories.size())
                .forEach(rank -> ranks.putIfAbsent(stories.get(rank).place(), rank));
        return blocks.stream()
                .map(block -> block.instances().stream()
                        .flatMap(place -> Stream.ofNullable(ranks.get(place)))
                        .min(Comparator.naturalOrder())
                        .map(stories::get)
                        .map(story ->
                                new Caption(List.of(story.verdict() + ", blocks " + story.blocks()), story.gravity()))
                        .orElse(new Caption(List.of(), Gravity.MILD)))
                .toList();
    }

    private static List<Caption> fates(List<Topology.Block> blocks, SimulationView account) {
        ScenarioView story = account.stories().get(0);
        List<ScenarioView.Chapter> runs = story.runs();
        List<SimulationView.Mark> marks = account.marks();
        List<Caption> captions = new ArrayList<>();
        for (Topology.Block block : blocks) {
            List<String> lines = new ArrayList<>();
            boolean affected = false;
            for (ScenarioView.Chapter run : runs) {
                Map<Integer, Long> counts = block.instances().stream()
                        .collect(Collectors.groupingBy(run.marks()::applyAsInt, TreeMap::new, Collectors.counting()));
                affected |= counts.keySet().stream()
                        .anyMatch(mark -> marks.get(mark).isTrouble());
                lines.add("run " + (lines.size() + 1) + ": "
                        + counts.entrySet().stream()
                                .map(count -> (block.instances().size() > 1 ? count.getValue() + " " : "")
                                        + marks.get(count.getKey()).label())
                                .collect(Collectors.joining(", ")));
            }
            boolean failed = block.instances().contains(story.place());
            if (failed) {
                lines.add(0, "the fault is here");
            }
            captions.add(new Caption(lines, failed ? Gravity.SEVERE : affected ? Gravity.HARMFUL : Gravity.MILD));
        }
        return captions;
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
