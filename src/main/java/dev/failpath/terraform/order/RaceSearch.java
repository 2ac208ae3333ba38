package dev.failpath.terraform.order;

import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.graph.Precedence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the accesses to each file with the dependency graph. */
final class RaceSearch {
    /** An access is compared with this many writes, so that a file which thousands write takes linear time. */
    private static final int MOST_COMPARED = 50;

    private static final int MOST_UPSTREAM = 200;

    private final DependencyGraph graph;
    private final Map<DependencyGraph.Node, Set<DependencyGraph.Node>> infrastructure = new HashMap<>();
    private final Map<FileId, List<FileAccess>> writes = new LinkedHashMap<>();
    private final Map<FileId, Set<FileId>> writtenInFolder = new HashMap<>();
    private final Map<FileId, List<FileAccess>> reads = new LinkedHashMap<>();
    private final Map<Use, List<Identity>> contents = new HashMap<>();
    private final Set<Use> usedAgain = new HashSet<>();
    private final Map<Use, FileAccess> deletions = new HashMap<>();
    private final Lazy<Precedence> precedence;

    private record Use(String instance, FileId file) {
        static Use of(FileAccess access) {
            return new Use(access.instance().address(), access.file());
        }
    }

    private record ManagedSearch() implements DependencyGraph.Search {}

    private RaceSearch(List<FileAccess> accesses, DependencyGraph graph) {
        this.graph = graph;
        this.precedence = new Lazy<>(() -> new Precedence(
                accesses.stream().map(FileAccess::node).distinct().toList(), graph));
        accesses.forEach(this::add);
    }

    static List<FileRace> among(List<FileAccess> accesses, DependencyGraph graph) {
        RaceSearch search = new RaceSearch(accesses, graph);
        List<FileRace> races = new ArrayList<>();
        search.writes.values().forEach(writes -> search.addOverwrites(writes, races));
        search.readsByWrittenFile().forEach((file, reads) -> search.addEarlyReads(file, reads, races));
        return search.withoutCyclicWaits(races);
    }

    /** An instance that has written a file reads its own work from then on, and only a second write can spoil that. */
    private void add(FileAccess access) {
        Use use = Use.of(access);
        if (access.kind().makes()) {
            List<Identity> parts = contents.computeIfAbsent(use, unused -> new ArrayList<>());
            parts.add(access.content());
            if (parts.size() == 1) {
                writes.computeIfAbsent(access.file(), unused -> new ArrayList<>())
                        .add(access);
                access.file()
                        .folders()
                        .forEach(folder -> writtenInFolder
                                .computeIfAbsent(folder, unused -> new LinkedHashSet<>())
                                .add(access.file()));
            }
        } else if (access.kind() == FileAccess.Kind.DELETE) {
            if (usedAgain.contains(use)) {
                deletions.putIfAbsent(use, access);
            }
        } else if (contents.containsKey(use)) {
            usedAgain.add(use);
        } else {
            reads.computeIfAbsent(access.file(), unused -> new ArrayList<>()).add(access);
        }
    }

    private Map<FileId, List<FileAccess>> readsByWrittenFile() {
        Map<FileId, List<FileAccess>> byFile = new LinkedHashMap<>();
        reads.forEach((path, accesses) -> {
            for (FileAccess read : accesses) {
                Stream<FileId> inside = read.kind() == FileAccess.Kind.READ_TREE
                        ? writtenInFolder.getOrDefault(path, Set.of()).stream().limit(MOST_COMPARED)
                        : Stream.empty();
                Stream.concat(Stream.of(path).filter(writes::containsKey), inside)
                        .forEach(file -> byFile.computeIfAbsent(file, unused -> new ArrayList<>())
                                .add(read));
            }
        });
        return byFile;
    }

    private void addOverwrites(List<FileAccess> all, List<FileRace> races) {
        // The appends come last, so that each is compared with the writes that may wipe it out.
        List<FileAccess> sorted = all.stream()
                .sorted(Comparator.comparing((FileAccess write) -> write.kind() == FileAccess.Kind.APPEND)
                        .thenComparing(FileAccess::span))
                .toList();
        int whole = (int) all.stream()
                .filter(write -> write.kind() == FileAccess.Kind.WRITE)
                .count();
        for (int i = 1; i < sorted.size(); i++) {
            FileAccess write = sorted.get(i);
            int end = Math.min(i, whole);
            sorted.subList(Math.max(0, end - MOST_COMPARED), end).stream()
                    .flatMap(other -> raceOf(write, other).stream())
                    .filter(race -> areUnordered(write, race.write()))
                    .findFirst()
                    .ifPresent(races::add);
        }
    }

    private Optional<FileRace> raceOf(FileAccess write, FileAccess other) {
        if (isBeforeApply(write) != isBeforeApply(other)) {
            return Optional.empty();
        }
        if (!Objects.equals(contents.get(Use.of(write)), contents.get(Use.of(other)))) {
            return Optional.of(new FileRace.Overwrite(write, other));
        }
        boolean bothUse = Stream.of(write, other)
                .allMatch(each -> !each.instance().isPresumed() && usedAgain.contains(Use.of(each)));
        return Stream.of(write, other)
                .flatMap(each -> Stream.ofNullable(deletions.get(Use.of(each))))
                .filter(deletion -> bothUse)
                .findFirst()
                .map(deletion -> new FileRace.SharedScratch(write, other, deletion));
    }

    private void addEarlyReads(FileId file, List<FileAccess> readers, List<FileRace> races) {
        List<FileAccess> all = writes.getOrDefault(file, List.of());
        boolean isInProject = file.isInProject(all.get(0).instance());
        boolean isMadeByPlan = all.stream().anyMatch(this::isBeforeApply);
        Predicate<DependencyGraph.Node> followsWrite = precedence
                .get()
                .waitingForAny(all.stream().map(FileAccess::node).toList());
        for (FileAccess read : readers) {
            if (read.kind() == FileAccess.Kind.READ_AT_PLAN) {
                if (!isInProject && all.stream().allMatch(write -> write.node().isManaged())) {
                    races.add(new FileRace.ReadAtPlan(read, all.get(0)));
                }
            } else if (!contents.containsKey(new Use(read.instance().address(), file))) {
                // A reader that follows one write has its file, but may still miss the lines that others append.
                boolean hasFile = followsWrite.test(read.node()) || (isMadeByPlan && !isBeforeApply(read));
                List<FileAccess> racing = all.stream()
                        .limit(MOST_COMPARED)
                        .filter(write -> !hasFile || write.kind() == FileAccess.Kind.APPEND)
                        .filter(write -> !write.node().equals(read.node()) && areUnordered(read, write))
                        .toList();
                if (!racing.isEmpty()) {
                    races.add(earlyRead(read, racing, isInProject));
                }
            }
        }
    }

    private FileRace earlyRead(FileAccess read, List<FileAccess> racing, boolean isInProject) {
        List<DependencyGraph.Node> writers =
                racing.stream().map(FileAccess::node).distinct().toList();
        return new FileRace.EarlyRead(
                read,
                racing.get(0),
                writers,
                isInProject,
                racing.stream().allMatch(write -> hasHeadStart(write, read)),
                writers.stream()
                        .allMatch(
                                writer -> writer.moduleNode().equals(read.node().moduleNode())));
    }

    /** Whether a provider writes the file at once, while the reader still waits for more infrastructure than the writer does. */
    private boolean hasHeadStart(FileAccess write, FileAccess read) {
        if (write.provisioner() != null) {
            return false;
        }
        Set<DependencyGraph.Node> beforeWrite = infrastructureBefore(write.node());
        Set<DependencyGraph.Node> beforeRead = infrastructureBefore(read.node());
        return beforeRead.size() > beforeWrite.size() && beforeRead.containsAll(beforeWrite);
    }

    private Set<DependencyGraph.Node> infrastructureBefore(DependencyGraph.Node node) {
        return infrastructure.computeIfAbsent(
                node,
                unused -> graph.upstreamOf(node)
                        .limit(MOST_UPSTREAM)
                        .filter(other -> other.isManaged() && !ProviderData.isLocalType(other.type()))
                        .collect(Collectors.toSet()));
    }

    /** Each new dependency alone makes no cycle. Several might, if a writer waits for another early reader, or is one. */
    private List<FileRace> withoutCyclicWaits(List<FileRace> races) {
        Set<DependencyGraph.Node> readers = races.stream()
                .filter(FileRace.EarlyRead.class::isInstance)
                .map(race -> race.access().node())
                .collect(Collectors.toSet());
        if (readers.isEmpty()) {
            return races;
        }
        Predicate<DependencyGraph.Node> followsReader =
                precedence.get().waitingForAny(readers).or(readers::contains);
        return races.stream()
                .map(race -> race instanceof FileRace.EarlyRead read
                                && read.writers().stream().anyMatch(followsReader)
                        ? new FileRace.EarlyRead(
                                read.access(),
                                read.write(),
                                read.writers(),
                                read.isInProject(),
                                read.isUnlikely(),
                                false)
                        : race)
                .toList();
    }

    private boolean areUnordered(FileAccess one, FileAccess other) {
        return one.node().equals(other.node())
                || (!precedence.get().waitsFor(one.node(), other.node())
                        && !precedence.get().waitsFor(other.node(), one.node()));
    }

    /** A data source that depends on no resource is read while Terraform plans. */
    private boolean isBeforeApply(FileAccess access) {
        return access.node().kind() == AddressKind.DATA
                && graph.nearest(access.node(), true, new ManagedSearch(), DependencyGraph.Node::isManaged)
                        .isEmpty();
    }
}
