package dev.failpath.check.ignore;

import dev.failpath.check.fix.FixVetoes;
import dev.failpath.check.fix.Rewrite;
import dev.failpath.check.lint.FindingKey;
import dev.failpath.check.lint.FindingMerger;
import dev.failpath.ignore.CommentSlot;
import dev.failpath.ignore.CommentSlots;
import dev.failpath.project.HostFiles;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.Edit;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses where new ignore comments go. A comment never goes into a script, a template or a heredoc, whose text a machine's
 * user data or a trigger may hold. It goes above the narrowest block, argument or list item that covers the finding.
 */
public final class IgnorePlanner {
    private final Project project;
    private final MergedFindings merged;
    private final Supplier<FilesReadAsData> readAsData;
    private final Map<SourceFile, CommentSlots> slots = new HashMap<>();
    private final Map<SourceFile, Optional<Obstacle>> obstacles = new HashMap<>();
    private final Map<RuleInFile, NavigableMap<Integer, List<Finding>>> byPlace = new HashMap<>();

    private record RuleInFile(String rule, SourceFile file) {}

    /** Why a finding gets no comment. */
    public enum Obstacle {
        NOT_FOR_RULE("a syntax error or an unused comment needs an edit"),
        NO_PLACE("it has no harmless place, since JSON has no comments and a script or template must not change"),
        NOT_EDITABLE("its file is not UTF-8, is an installed copy, or has several hard links"),
        READ_AS_DATA("Terraform reads, hashes or uploads its file, so a comment could change the plan"),
        HIDES_OTHERS("a comment would also hide another finding");

        private final String text;

        Obstacle(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** The slots for one finding, or what is in the way if there are none. */
    public record Placement(
            Set<CommentSlot> slots, @Nullable Obstacle obstacle) {}

    /** {@code visible} are the findings that a new comment may hide by mistake. They are not merged by cause. */
    public IgnorePlanner(Project project, List<Finding> visible) {
        this.project = project;
        this.merged = new MergedFindings(visible);
        this.readAsData = new Lazy<>(() -> FilesReadAsData.in(project));
        for (Finding finding : visible) {
            index(finding, finding.rule());
            Rules.named(finding.rule()).takesPlaceOf().ifPresent(other -> index(finding, other));
        }
    }

    private void index(Finding finding, String hidingRule) {
        for (Span place : IgnoreFilter.placesOf(finding)) {
            byPlace.computeIfAbsent(new RuleInFile(hidingRule, place.file()), unused -> new TreeMap<>())
                    .computeIfAbsent(place.line(), unused -> new ArrayList<>())
                    .add(finding);
        }
    }

    /** Returns the edits that put comments for these rules into these slots. A slot inside another for its rule is left out. */
    public static List<Edit> editsFor(Map<String, Set<CommentSlot>> byRule, String reason) {
        Map<CommentSlot, Set<String>> rules = new LinkedHashMap<>();
        byRule.forEach((rule, all) -> {
            CommentSlot outer = null;
            for (CommentSlot slot : all.stream()
                    .sorted(Comparator.comparing(
                                    (CommentSlot each) -> each.file().path())
                            .thenComparing(CommentSlot::line))
                    .toList()) {
                if (outer == null || !outer.contains(slot)) {
                    rules.computeIfAbsent(slot, unused -> new TreeSet<>()).add(rule);
                    outer = slot;
                }
            }
        });
        return rules.entrySet().stream()
                .map(each -> each.getKey().ignoring(each.getValue(), reason))
                .toList();
    }

    /** Places the comments for a reported finding, so that they hide no other. */
    public Placement placeAlone(Finding reported) {
        Set<FindingKey> own =
                merged.partsOf(reported).stream().map(FindingKey::of).collect(Collectors.toSet());
        return place(reported, other -> own.contains(FindingKey.of(other)));
    }

    /** Places the comments for a reported finding, though they hide others of its rule. */
    public Placement placeWithOthers(Finding reported) {
        return place(reported, other -> true);
    }

    /** Plans comments that hide these findings, which are not merged by cause, and no others. */
    public PendingIgnores planAll(List<Finding> chosen, String reason) {
        Set<FindingKey> keys = chosen.stream().map(FindingKey::of).collect(Collectors.toSet());
        Map<String, Set<CommentSlot>> byRule = new TreeMap<>();
        List<PendingIgnores.Refusal> refused = new ArrayList<>();
        for (Finding reported : FindingMerger.byCause(chosen)) {
            Placement placement = place(reported, other -> keys.contains(FindingKey.of(other)));
            byRule.computeIfAbsent(reported.rule(), unused -> new HashSet<>()).addAll(placement.slots());
            if (placement.obstacle() != null) {
                refused.add(new PendingIgnores.Refusal(reported.span(), reported.rule(), placement.obstacle()));
            }
        }
        List<Edit> comments = editsFor(byRule, reason);
        return new PendingIgnores(Rewrite.allOf(comments), comments, refused, project.secrets());
    }

    private synchronized Placement place(Finding reported, Predicate<Finding> mayHide) {
        List<Finding> parts = merged.partsOf(reported);
        Set<CommentSlot> chosen = new LinkedHashSet<>();
        Map<Span, List<Finding>> byHost = parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.hosts().isEmpty()
                                ? part.span()
                                : part.hosts().get(0).span(),
                        TreeMap::new,
                        Collectors.toList()));
        for (Map.Entry<Span, List<Finding>> host : byHost.entrySet()) {
            Set<CommentSlot> narrowest = new LinkedHashSet<>();
            for (Finding part : host.getValue()) {
                List<CommentSlot> all = slotsFor(part);
                Optional<CommentSlot> slot = all.stream()
                        .filter(each -> obstacleAt(each, part, mayHide).isEmpty())
                        .findFirst();
                if (!isIgnorable(part) || slot.isEmpty()) {
                    return new Placement(
                            Set.of(),
                            !isIgnorable(part)
                                    ? Obstacle.NOT_FOR_RULE
                                    : all.isEmpty()
                                            ? Obstacle.NO_PLACE
                                            : obstacleAt(all.get(0), part, mayHide)
                                                    .orElseThrow());
                }
                narrowest.add(slot.get());
            }
            chosen.addAll(joined(narrowest, host.getKey(), host.getValue().get(0), mayHide));
        }
        return new Placement(chosen, null);
    }

    /** The comment for an unused comment is its removal, and a file that cannot be read has no comments. */
    private static boolean isIgnorable(Finding finding) {
        return !Set.of("unused-suppression", "syntax-error").contains(finding.rule());
    }

    /** One cause, such as a missing {@code set -e}, gets one comment in a host rather than one on each of its lines. */
    private Set<CommentSlot> joined(Set<CommentSlot> several, Span host, Finding part, Predicate<Finding> mayHide) {
        return slotsFor(part).stream()
                .filter(slot -> slot.file().equals(host.file())
                        && slot.line() >= host.line()
                        && slot.lastLine() <= host.endLine())
                .filter(slot -> several.stream().allMatch(slot::contains)
                        && obstacleAt(slot, part, mayHide).isEmpty())
                .findFirst()
                .map(Set::of)
                .orElse(several);
    }

    /** Returns the slots that cover the finding: those at its own place first, and the narrow before the wide. */
    private List<CommentSlot> slotsFor(Finding finding) {
        return IgnoreFilter.placesOf(finding).stream()
                .flatMap(place -> slotsAt(place).stream())
                .distinct()
                .sorted(Comparator.comparing((CommentSlot slot) -> !slot.covers(finding.span()))
                        .thenComparing(CommentSlot::length))
                .toList();
    }

    /** A place may lie in a file as an earlier revision had it. */
    private List<CommentSlot> slotsAt(Span place) {
        return project.tree()
                .find(place.file().path())
                .filter(file -> file.text().equals(place.file().text()))
                .map(file ->
                        slots.computeIfAbsent(file, HostFiles::commentSlotsOf).covering(place))
                .orElse(List.of());
    }

    private Optional<Obstacle> obstacleAt(CommentSlot slot, Finding finding, Predicate<Finding> mayHide) {
        return obstacles
                .computeIfAbsent(slot.file(), this::obstacleIn)
                .or(() -> byPlace
                                .getOrDefault(
                                        new RuleInFile(finding.rule(), slot.file()), Collections.emptyNavigableMap())
                                .subMap(slot.line(), true, slot.lastLine(), true)
                                .values()
                                .stream()
                                .flatMap(List::stream)
                                .allMatch(mayHide)
                        ? Optional.empty()
                        : Optional.of(Obstacle.HIDES_OTHERS));
    }

    private Optional<Obstacle> obstacleIn(SourceFile file) {
        if (!FixVetoes.isEditable(file, project) || AtomicFiles.hasHardLinks(file.path())) {
            return Optional.of(Obstacle.NOT_EDITABLE);
        }
        return readAsData.get().contains(file.path()) ? Optional.of(Obstacle.READ_AS_DATA) : Optional.empty();
    }
}
