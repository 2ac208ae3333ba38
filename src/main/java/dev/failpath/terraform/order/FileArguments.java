package dev.failpath.terraform.order;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which arguments of providers name a local file: the lists of {@code rules/file-arguments.yaml}, read on first use. */
final class FileArguments {
    private static final Lazy<Lists> LISTS = new Lazy<>(FileArguments::read);

    /** Each map leads from a type to the paths of its arguments, such as {@code [build, context]}. */
    private record Lists(
            Map<String, List<List<String>>> writes,
            Map<String, List<List<String>>> reads,
            Map<String, List<List<String>>> filters,
            List<String> lockPrograms) {}

    private FileArguments() {}

    static List<Expr> writtenBy(String type, Body body) {
        return valuesIn(body, LISTS.get().writes().get(type));
    }

    static List<Expr> readBy(String type, Body body) {
        return valuesIn(body, LISTS.get().reads().get(type));
    }

    static boolean filtersFolder(String type, Body body) {
        return !valuesIn(body, LISTS.get().filters().get(type)).isEmpty();
    }

    static boolean isLockProgram(String name) {
        return LISTS.get().lockPrograms().contains(name);
    }

    private static List<Expr> valuesIn(Body body, @Nullable List<List<String>> paths) {
        return paths == null
                ? List.of()
                : paths.stream().flatMap(path -> valuesAt(body, path)).toList();
    }

    private static Stream<Expr> valuesAt(Body body, List<String> path) {
        return path.size() == 1
                ? Stream.ofNullable(body.value(path.get(0)))
                : body.blocks(path.get(0)).stream()
                        .flatMap(block -> valuesAt(block.body(), path.subList(1, path.size())));
    }

    private static Lists read() {
        Yaml file = BundledYaml.read("rules/file-arguments.yaml");
        return new Lists(
                byType(file.get("writes")),
                byType(file.get("reads")),
                byType(file.get("filters")),
                file.get("lock_programs").items().stream().map(Yaml::text).toList());
    }

    private static Map<String, List<List<String>>> byType(Yaml list) {
        Map<String, List<List<String>>> arguments = new HashMap<>();
        for (Yaml entry : list.items()) {
            List<String> names = List.of(entry.text().split("\\.", -1));
            int typeLength = names.get(0).equals("data") ? 2 : 1;
            arguments
                    .computeIfAbsent(String.join(".", names.subList(0, typeLength)), unused -> new ArrayList<>())
                    .add(names.subList(typeLength, names.size()));
        }
        return arguments;
    }
}
