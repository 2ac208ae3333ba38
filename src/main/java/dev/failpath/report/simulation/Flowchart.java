package dev.failpath.report.simulation;

import dev.failpath.report.Terminal;
import dev.failpath.simulate.VerdictSeverity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a Mermaid flowchart in a Markdown fence. */
final class Flowchart {
    private final List<String> lines = new ArrayList<>(List.of("```mermaid", "flowchart LR"));

    void addCaption(List<String> text) {
        lines.add("  caption[" + label(text) + "]:::caption");
    }

    void addNode(int node, String name, List<String> text, VerdictSeverity severity) {
        lines.add("  n" + node + "["
                + label(Stream.concat(Stream.of(name), text.stream()).toList()) + "]"
                + switch (severity) {
                    case SEVERE -> ":::failed";
                    case HARMFUL -> ":::affected";
                    case MILD -> "";
                });
    }

    /** Adds an arrow, which is dotted if it passes through nodes that are not drawn. */
    void addEdge(int from, int to, boolean isDirect) {
        lines.add("  n" + from + (isDirect ? " --> n" : " -.-> n") + to);
    }

    String text() {
        return String.join("\n", lines) + """

                  classDef caption fill:none,stroke:none
                  classDef failed stroke:#d1242f,stroke-width:4px
                  classDef affected stroke:#bf8700,stroke-width:2px,stroke-dasharray:5 4
                ```
                """;
    }

    /**
     * Returns a quoted label. All but plain characters become entities, which neither Mermaid nor the Markdown around
     * it reads as syntax.
     */
    private static String label(List<String> lines) {
        return lines.stream()
                .map(line -> Terminal.printable(line.replace("`", ""))
                        .codePoints()
                        .mapToObj(c -> Character.isLetterOrDigit(c) || " .,-/".indexOf(c) >= 0
                                ? Character.toString(c)
                                : "#" + c + ";")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("<br>", "\"", "\""));
    }
}
