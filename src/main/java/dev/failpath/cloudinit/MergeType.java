package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import dev.failpath.yaml.RawYaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a cloud-config part is merged into the earlier ones.
 *
 * @param settings the settings of each merger, by its name: {@code [append]} for {@code list}
 */
record MergeType(Map<String, Set<String>> settings) {
    private static final Pattern MERGER = Pattern.compile("(\\w++)\\((.*)\\)");
    private static final MergeType DEFAULT = new MergeType(Map.of("dict", Set.of("replace")));
    static final String APPENDING = "list(append)+dict(no_replace,recurse_list)+str()";

    /** The part's own {@code merge_how} comes before its header. A merge type that is unknown is taken to append. */
    static MergeType of(RawYaml config, String header) {
        RawYaml own = YamlValues.member(config, "merge_how");
        own = YamlValues.isNull(own) ? YamlValues.member(config, "merge_type") : own;
        Map<String, Set<String>> settings = new HashMap<>();
        add(YamlValues.charsOf(own), settings);
        for (RawYaml merger : YamlValues.itemsOf(own)) {
            List<RawYaml> words = YamlValues.itemsOf(merger);
            RawYaml name = words.isEmpty() ? YamlValues.member(merger, "name") : words.get(0);
            List<RawYaml> given = words.isEmpty() ? YamlValues.itemsOf(YamlValues.member(merger, "settings")) : words;
            settings.putIfAbsent(
                    YamlValues.charsOf(name),
                    given.stream().map(YamlValues::charsOf).collect(Collectors.toSet()));
        }
        add(header, settings);
        return settings.isEmpty() ? DEFAULT : new MergeType(settings);
    }

    private static void add(String written, Map<String, Set<String>> settings) {
        String known = written.indexOf(Text.HOLE) >= 0 ? APPENDING : written;
        for (String part : known.toLowerCase(Locale.ROOT).replace('-', '_').split("\\+", -1)) {
            Matcher merger = MERGER.matcher(part.strip());
            if (merger.matches()) {
                settings.putIfAbsent(
                        merger.group(1),
                        Stream.of(merger.group(2).split(",", -1))
                                .map(String::strip)
                                .collect(Collectors.toSet()));
            }
        }
    }

    /** Without a merger for mappings, cloud-init keeps the earlier parts as they are, and drops all of this one. */
    boolean dropsPart() {
        return !settings.containsKey("dict");
    }

    /** Whether the author has asked for one list to win over the other. */
    boolean choosesOnPurpose() {
        return !equals(DEFAULT)
                && !has("list", "append")
                && !has("list", "prepend")
                && Stream.of("dict", "list").anyMatch(merger -> has(merger, "replace") || has(merger, "no_replace"));
    }

    /** Returns the value of a key that both an earlier part and this one have. */
    RawYaml merge(RawYaml earlier, RawYaml later) {
        if (has("dict", "replace")) {
            return later;
        }
        if (!(earlier instanceof RawYaml.Sequence old)
                || !(later instanceof RawYaml.Sequence added)
                || !(has("dict", "recurse_list") || has("dict", "recurse_array"))
                || !settings.containsKey("list")) {
            return earlier;
        }
        List<RawYaml> items = new ArrayList<>(old.items());
        if (has("list", "append") || has("list", "prepend")) {
            items.addAll(has("list", "append") ? items.size() : 0, added.items());
        } else if (has("list", "replace") || !has("list", "no_replace")) {
            for (int i = 0; i < Math.min(items.size(), added.items().size()); i++) {
                items.set(i, added.items().get(i));
            }
        }
        return new RawYaml.Sequence(items, "");
    }

    private boolean has(String merger, String setting) {
        return settings.getOrDefault(merger, Set.of()).contains(setting);
    }
}
