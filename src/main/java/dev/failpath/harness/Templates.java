package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the templates that are in the project, and fills in their inputs. */
public record Templates(List<PipelineDocument> all) {
    /**
     * Returns the template that a use refers to, or empty unless exactly one fits. Only Harness knows which of several
     * versions is the stable one.
     */
    Optional<PipelineDocument> find(Yaml use, PipelineDocument.Form form, PipelineDocument user) {
        String reference = use.get("templateRef").text();
        String version = use.get("versionLabel").text();
        Map<Span, PipelineDocument> fitting = new HashMap<>();
        for (PipelineDocument template : all) {
            if (template.isTemplate()
                    && template.form() == form
                    && isNamed(template, reference, user)
                    && (version.isEmpty()
                            || version.equals(
                                    template.head().get("versionLabel").text()))) {
                fitting.putIfAbsent(template.head().span(), template);
            }
        }
        return fitting.size() == 1 ? fitting.values().stream().findFirst() : Optional.empty();
    }

    private static boolean isNamed(PipelineDocument template, String reference, PipelineDocument user) {
        boolean inOrganisation = mayEqual(template.organisation(), user.organisation());
        return switch (reference.substring(0, reference.indexOf('.') + 1)) {
                    case "account." ->
                        template.organisation().isEmpty() && template.project().isEmpty();
                    case "org." ->
                        !template.organisation().isEmpty()
                                && inOrganisation
                                && template.project().isEmpty();
                    default -> inOrganisation && mayEqual(template.project(), user.project());
                }
                && reference.substring(reference.indexOf('.') + 1).equals(template.identifier());
    }

    private static boolean mayEqual(String one, String other) {
        return one.isEmpty() || other.isEmpty() || HarnessValue.isExpression(one + other) || one.equals(other);
    }

    /**
     * Returns the template's body with its inputs filled in, and with the identifier and other keys of the node that
     * uses it.
     */
    static Yaml expand(PipelineDocument template, Yaml user) {
        Yaml body = fill(template.body(), user.get("template", "templateInputs"));
        Map<String, Yaml.Entry> members = new LinkedHashMap<>(body.entries());
        user.entries().forEach((key, entry) -> {
            boolean hasContent = entry.value() instanceof Yaml.Scalar
                    || !entry.value().items().isEmpty()
                    || !entry.value().entries().isEmpty();
            if (hasContent && !key.equals("template") && !key.equals("type")) {
                members.put(key, entry);
            }
        });
        return new Yaml.Mapping(members, body.span());
    }

    private static Yaml fill(Yaml body, Yaml inputs) {
        if (!inputs.isPresent()) {
            return body;
        }
        if (body instanceof Yaml.Mapping) {
            Map<String, Yaml.Entry> members = new LinkedHashMap<>(body.entries());
            members.replaceAll((key, entry) -> new Yaml.Entry(entry.key(), fill(entry.value(), inputs.get(key))));
            return new Yaml.Mapping(members, body.span());
        }
        if (body instanceof Yaml.Sequence) {
            // Inputs list only the items that take some, so they are matched by name, through parallel blocks.
            List<Yaml> given = inputs.items().stream()
                    .flatMap(item -> Stream.concat(Stream.of(item), item.get("parallel").items().stream()))
                    .toList();
            return new Yaml.Sequence(
                    body.items().stream().map(item -> fillItem(item, given)).toList(), body.span());
        }
        return body.text().startsWith(HarnessValue.UNKNOWN) ? inputs : body;
    }

    private static Yaml fillItem(Yaml item, List<Yaml> given) {
        Yaml.Entry parallel = item.entries().get("parallel");
        if (parallel != null) {
            return fill(
                    item,
                    new Yaml.Mapping(
                            Map.of("parallel", new Yaml.Entry(parallel.key(), new Yaml.Sequence(given, item.span()))),
                            item.span()));
        }
        String name = nameOf(item);
        return given.stream()
                .filter(input -> !name.isEmpty() && nameOf(input).equals(name))
                .findFirst()
                .map(input -> fill(item, input))
                .orElse(item);
    }

    private static String nameOf(Yaml item) {
        return item.get("name").text()
                + item.entries().values().stream()
                        .map(entry -> entry.value().get("identifier").text())
                        .collect(Collectors.joining());
    }
}
