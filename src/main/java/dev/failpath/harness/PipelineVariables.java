package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves references to the pipeline and stage variables that one stage can see. */
record PipelineVariables(Yaml pipeline, Yaml stage, Map<String, Yaml> stages, HarnessValue.StageId stageId) {
    private static final Pattern REFERENCE =
            Pattern.compile("<\\+(pipeline|stage|pipeline\\.stages\\.(\\w+))\\.variables\\.(\\w+)>(?!\\.\\w+\\()");

    /**
     * A longer literal is cut to its start and a hash. Values are only compared, and a chain of variables may double
     * the length at each link.
     */
    private static final int LONGEST_VALUE = 1_000;

    HarnessValue valueOf(Yaml value) {
        return new HarnessValue(
                value instanceof Yaml.Scalar || !value.isPresent() ? resolve(value.text()) : HarnessValue.UNKNOWN,
                stageId);
    }

    /**
     * Returns the values of a list that are not empty. An expression in place of the list counts as one unknown item.
     */
    List<HarnessValue> valuesOf(Yaml list) {
        return (list instanceof Yaml.Scalar ? List.of(list) : list.items())
                .stream().map(this::valueOf).filter(value -> !value.isEmpty()).toList();
    }

    /**
     * Substitutes the variables in a text. Each is resolved once, after those that it refers to. A variable in a cycle
     * stays an expression.
     */
    private String resolve(String text) {
        if (!text.contains("<+")) {
            return shortened(text);
        }
        Map<String, Map<String, String>> byOwner = new HashMap<>();
        Map<String, String> values = new HashMap<>();
        Set<String> started = new HashSet<>();
        Deque<MatchResult> waiting =
                new ArrayDeque<>(REFERENCE.matcher(text).results().toList());
        while (!waiting.isEmpty()) {
            MatchResult reference = waiting.getFirst();
            String written = byOwner.computeIfAbsent(reference.group(1), unused -> declaredFor(reference))
                    .getOrDefault(reference.group(3), "");
            if (started.add(reference.group())) {
                REFERENCE
                        .matcher(written)
                        .results()
                        .filter(inner -> !started.contains(inner.group()))
                        .forEach(waiting::addFirst);
            } else {
                waiting.removeFirst();
                if (!values.containsKey(reference.group())) {
                    String value = substituted(written, values);
                    values.put(
                            reference.group(),
                            value.isEmpty() || HarnessValue.isExpression(value) ? reference.group() : value);
                }
            }
        }
        return substituted(text, values);
    }

    /**
     * Returns the variables, by name and as written, of the pipeline or stage that a reference names. Secrets are left
     * out.
     */
    private Map<String, String> declaredFor(MatchResult reference) {
        Map<String, String> declared = new HashMap<>();
        for (Yaml variable : variablesFor(reference)) {
            if (!variable.get("type").text().equals("Secret")) {
                declared.putIfAbsent(
                        variable.get("name").text(), variable.get("value").text());
            }
        }
        return declared;
    }

    boolean namesSecret(String expression) {
        return REFERENCE
                .matcher(expression)
                .results()
                .anyMatch(reference -> variablesFor(reference).stream()
                        .anyMatch(variable -> variable.get("name").text().equals(reference.group(3))
                                && variable.get("type").text().equals("Secret")));
    }

    private List<Yaml> variablesFor(MatchResult reference) {
        Yaml owner = reference.group(1).equals("pipeline")
                ? pipeline
                : reference.group(2) == null ? stage : stages.get(reference.group(2));
        return owner == null ? List.of() : owner.get("variables").items();
    }

    private static String substituted(String text, Map<String, String> values) {
        return shortened(REFERENCE
                .matcher(text)
                .replaceAll(reference ->
                        Matcher.quoteReplacement(values.getOrDefault(reference.group(), reference.group()))));
    }

    private static String shortened(String text) {
        return text.length() <= LONGEST_VALUE || HarnessValue.isExpression(text)
                ? text
                : text.substring(0, LONGEST_VALUE / 2) + "..." + Integer.toHexString(text.hashCode());
    }
}
