package dev.failpath.cloudinit;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.yaml.RawYaml;
import dev.failpath.yaml.YamlReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Merges the {@code #cloud-config} parts of user data, as far as they hold commands and files. */
final class CloudConfig {
    static final String BOOTCMD = "bootcmd";
    static final String RUNCMD = "runcmd";
    private static final String WRITE_FILES = "write_files";
    private static final Set<String> KEYS = Set.of(BOOTCMD, RUNCMD, WRITE_FILES);

    /** The keys that cloud-init acts on only in one family of systems. */
    private static final Map<String, Trait> SYSTEM_KEYS = Map.of(
            "yum_repos",
            Trait.SH_IS_BASH,
            "rh_subscription",
            Trait.SH_IS_BASH,
            "zypper",
            Trait.SH_IS_BASH,
            "apt",
            Trait.SH_IS_PLAIN,
            "apk_repos",
            Trait.SH_IS_PLAIN);

    private final Map<String, Entry> entries = new HashMap<>();
    private final Set<Trait> systemTraits = new HashSet<>();
    private final Consumer<BootDefect> defects;
    private final Consumer<Unread> unread;

    private record Entry(RawYaml.Scalar key, RawYaml value) {}

    CloudConfig(Consumer<BootDefect> defects, Consumer<Unread> unread) {
        this.defects = defects;
        this.unread = unread;
    }

    void add(Part part) {
        HoleLines text = HoleLines.removedFrom(part.content());
        text.inCommands().forEach(hole -> unread.accept(Unread.unknownScript(hole, hole.span())));
        List<RawYaml> documents;
        try {
            documents = YamlReader.rawDocumentsOf(text.rest());
        } catch (SyntaxException broken) {
            noteUnparsed(broken.problem(), part.content());
            return;
        }
        if (documents.size() > 1) {
            defects.accept(skipped(
                    YamlValues.placeOf(documents.get(1), part.content().origin()),
                    "This cloud-config has a second YAML document, so none of it runs",
                    "Remove the `---` between the documents, or make each a part of its own."));
        } else if (!documents.isEmpty() && documents.get(0) instanceof RawYaml.Mapping config) {
            merge(config, MergeType.of(config, part.mergeType()));
            for (RawYaml.Pair pair : config.pairs()) {
                if (pair.key() instanceof RawYaml.Scalar key) {
                    Optional.ofNullable(SYSTEM_KEYS.get(key.text().chars())).ifPresent(systemTraits::add);
                }
            }
        } else if (!documents.isEmpty() && !YamlValues.isNull(documents.get(0))) {
            Span at = YamlValues.placeOf(documents.get(0), part.content().origin());
            String help =
                    "Put commands in a list under `runcmd:`, or pass them as a script that starts with `#!/bin/bash`.";
            if (part.content().isKnown()) {
                defects.accept(skipped(at, "This cloud-config has no keys, so none of it runs", help));
            } else {
                unread.accept(new Unread(at, "with its unknown values left out, it has no keys", help));
            }
        }
    }

    /** A hole may hold what the text lacks, such as a key or an indent, so only a known text is sure to be invalid. */
    private void noteUnparsed(FileProblem problem, Text text) {
        if (problem.kind() != FileProblem.Kind.SYNTAX) {
            unread.accept(new Unread(problem.span(), "it " + problem.reason(), problem.help()));
        } else if (text.isKnown()) {
            defects.accept(skipped(
                    problem.span(),
                    "This cloud-config is not valid YAML, so none of it runs: " + Phrases.lowerFirst(problem.message()),
                    problem.help()));
        } else {
            unread.accept(new Unread(
                    problem.span(), "with its unknown values left out, it is not valid YAML", problem.help()));
        }
    }

    private static BootDefect skipped(Span at, String message, String help) {
        return new BootDefect(at, message, help, "cloud-init logs a warning, and skips the whole cloud-config", false);
    }

    private void merge(RawYaml.Mapping config, MergeType type) {
        Map<String, Entry> own = new LinkedHashMap<>();
        for (RawYaml.Pair pair : config.pairs()) {
            if (pair.key() instanceof RawYaml.Scalar key
                    && KEYS.contains(key.text().chars())) {
                Entry earlier = own.put(key.text().chars(), new Entry(key, pair.value()));
                if (earlier != null && loses(earlier.value(), pair.value())) {
                    noteLoss(key, "replaces the one above it", "Join the two lists under one key.", "the last");
                }
            }
        }
        own.forEach((name, later) -> {
            Entry earlier = entries.get(name);
            RawYaml merged = earlier == null ? later.value() : type.merge(earlier.value(), later.value());
            String help = "Give this part the merge type `" + MergeType.APPENDING + "`, which appends its lists.";
            if (type.dropsPart()) {
                noteLoss(later.key(), "is dropped, since its merge type has no `dict()`", help, "no such");
                return;
            }
            if (earlier != null && !type.choosesOnPurpose()) {
                if (loses(earlier.value(), merged)) {
                    noteLoss(later.key(), "replaces that of an earlier part", help, "the later");
                } else if (loses(later.value(), merged)) {
                    noteLoss(later.key(), "is dropped for that of an earlier part", help, "the earlier");
                }
            }
            entries.put(
                    name,
                    new Entry(earlier == null || merged.equals(later.value()) ? later.key() : earlier.key(), merged));
        });
    }

    private static boolean loses(RawYaml list, RawYaml merged) {
        Set<String> kept =
                YamlValues.itemsOf(merged).stream().map(YamlValues::show).collect(Collectors.toSet());
        return !YamlValues.isUnknown(merged)
                && YamlValues.itemsOf(list).stream()
                        .anyMatch(item -> !YamlValues.isNull(item) && !kept.contains(YamlValues.show(item)));
    }

    private void noteLoss(RawYaml.Scalar key, String what, String help, String kept) {
        String name = "`" + key.text().chars() + "`";
        String loss =
                key.text().chars().equals(WRITE_FILES) ? "some files are never written" : "some commands never run";
        defects.accept(new BootDefect(
                key.text().span(),
                "This " + name + " " + what + ", so " + loss,
                help,
                "cloud-init keeps " + kept + " list, and gives no warning",
                false));
    }

    Set<Trait> systemTraits() {
        return systemTraits;
    }

    /** Returns the script of {@code runcmd} or {@code bootcmd}, and notes the defect if there can be none. */
    List<BootScript> script(String key, BootScript.Stage stage) {
        Entry entry = entries.get(key);
        UserData read = entry == null ? UserData.NONE : CommandList.read(entry.key(), entry.value(), stage);
        read.defects().forEach(defects);
        read.unread().forEach(unread);
        return read.scripts();
    }

    /** Returns the files by their clean paths. cloud-init runs in {@code /}, which is where a relative path starts. */
    Map<String, WrittenFile> files() {
        Entry entry = entries.get(WRITE_FILES);
        if (entry != null
                && entry.value() instanceof RawYaml.Mapping mapping
                && !mapping.pairs().isEmpty()) {
            defects.accept(new BootDefect(
                    entry.key().text().span(),
                    "`write_files` is not a list, so no file is written",
                    "Start each file with `- `, as in `- path: /etc/app.conf`.",
                    "cloud-init fails on the first key, and writes nothing",
                    true));
        }
        Map<String, WrittenFile> files = new LinkedHashMap<>();
        for (RawYaml item : YamlValues.itemsOf(entry == null ? null : entry.value())) {
            WrittenFile.of(item)
                    .ifPresent(
                            file -> files.put(MachineObject.resolve("/", file.path(), MachineObject.FIRST_RUN), file));
        }
        return files;
    }
}
