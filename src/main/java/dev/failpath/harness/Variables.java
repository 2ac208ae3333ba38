package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables that one stage can see. */
record Variables(Yaml pipeline, Yaml stage, Map<String, Yaml> stages, Object identity) {
    private static final Pattern REFERENCE =
            Pattern.compile("<\\+(pipeline|stage|pipeline\\.stages\\.(\\w+))\\.variables\\.(\\w+)>(?!\\.\\w+\\()");
    private static final int LONGEST_CHAIN = 3;
    private static final int LONGEST_VALUE = 2_000;

    Term termOf(Yaml value) {
        return new Term(
                value instanceof Yaml.Scalar || !value.isPresent() ? resolve(value.text(), 0) : Term.UNKNOWN, identity);
    }

    /** An expression in place of the list is its one, unknown item. */
    List<Term> termsOf(Yaml list) {
        return (list instanceof Yaml.Scalar ? List.of(list) : list.items())
                .stream().map(this::termOf).filter(term -> !term.isEmpty()).toList();
    }

    private String resolve(String text, int depth) {
        if (depth > LONGEST_CHAIN || text.length() > LONGEST_VALUE || !text.contains("<+")) {
            return text;
        }
        return REFERENCE.matcher(text).replaceAll(reference -> {
            Yaml owner = reference.group(1).equals("pipeline")
                    ? pipeline
                    : reference.group(2) == null ? stage : stages.get(reference.group(2));
            return Matcher.quoteReplacement(Stream.ofNullable(owner)
                    .flatMap(found -> found.get("variables").items().stream())
                    .filter(variable -> variable.get("name").text().equals(reference.group(3))
                            && !variable.get("type").text().equals("Secret"))
                    .map(variable -> resolve(variable.get("value").text(), depth + 1))
                    .filter(value ->
                            !value.isEmpty() && value.length() <= LONGEST_VALUE / 10 && !Term.isExpression(value))
                    .findFirst()
                    .orElse(reference.group()));
        });
    }
}
