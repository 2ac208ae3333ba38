package dev.failpath.terraform.order;

import dev.failpath.terraform.config.AddressKind;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.Comparator;
import dev.failpath.terraform.graph.DependencyGraph;
import java.util.HashMap;
import java.util.HashSet;
import dev.failpath.source.Lazy;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import dev.failpath.terraform.graph.Precedence;
import java.util.function.Predicate;
import java.util.Set;
import java.util.stream.Stream;
/** Compares the accesses to each file with the dependency graph. */
final class RaceSearch {
    /** An access is compared with this many writes, so that a file which thousands write takes linear time. */
    private static final int MOST_COMPARED = 50;

    private final DependencyGraph graph;
    private final Map<FileId, List<FileAccess>> writes = new LinkedHashMap<>();
    private final Map<FileId, Set<FileId>> writtenInFolder = new HashMap<>();
    private final Map<FileId, List<FileAccess>> reads = new LinkedHashMap<>();
    private final Set<Use> made = new HashSet<>();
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
        this.precedence = new Lazy<>(() -> new Precedence(accesses.stream().map(FileAccess::node).distinct().toList(), graph));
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
            if (made.add(use)) {
                writes.computeIfAbsent(access.file(), unused -> new ArrayList<>()).add(access);
                access.file().folders().forEach(folder -> writtenInFolder.computeIfAbsent(folder, unused -> new LinkedHashSet<>()).add(access.file()));
            }
        } else if (access.kind() == FileAccess.Kind.DELETE) {
            if (usedAgain.contains(use)) {
                deletions.putIfAbsent(use, access);
            }
        } else if (made.contains(use)) {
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
                        .forEach(file -> byFile.computeIfAbsent(file, unused -> new ArrayList<>()).add(read));
            }
        });
        return byFile;
    }

    private void addOverwrites(List<FileAccess> all, List<FileRace> races) {
        List<FileAccess> whole = all.stream()
                .filter(write -> write.kind() == FileAccess.Kind.WRITE)
                .sorted(Comparator.comparing(FileAccess::span))
                .toList();
        for (int i = 1; i < whole.size(); i++) {
            FileAccess write = whole.get(i);
            whole.subList(Math.max(0, i - MOST_COMPARED), i).stream()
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
        if (!write.content().equals(other.content())) {
            return Optional.of(new FileRace.Overwrite(write, other));
        }
        boolean bothUse = Stream.of(write, other).allMatch(each -> !each.instance().isPresumed() && usedAgain.contains(Use.of(each)));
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
        Predicate<DependencyGraph.Node> followsWrite = precedence.get().waitingForAny(all.stream().map(FileAccess::node).toList());
        for (FileAccess read : readers) {
            if (read.kind() == FileAccess.Kind.READ_AT_PLAN) {
                if (!isInProject && all.stream().allMatch(write -> write.node().isManaged())) {
                    races.add(new FileRace.ReadAtPlan(read, all.get(0)));
                }
            } else if (!followsWrite.test(read.node()) && (!isMadeByPlan || isBeforeApply(read))
                    && !made.contains(new Use(read.instance().address(), file))) {
                List<FileAccess> racing = all.stream().limit(MOST_COMPARED).filter(write -> !write.node().equals(read.node()) && areUnordered(read, write)).toList();
                if (!racing.isEmpty()) {
                    List<DependencyGraph.Node> writers = racing.stream().map(FileAccess::node).distinct().toList();
                    boolean canWait = writers.stream().allMatch(writer -> writer.moduleNode().equals(read.node().moduleNode()));
                    races.add(new FileRace.EarlyRead(read, racing.get(0), writers, isInProject, canWait));
                }
            }
        }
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
        Predicate<DependencyGraph.Node> followsReader = precedence.get().waitingForAny(readers).or(readers::contains);
        return races.stream()
                .map(race -> race instanceof FileRace.EarlyRead read && read.writers().stream().anyMatch(followsReader)
                        ? new FileRace.EarlyRead(read.access(), read.write(), read.writers(), read.isInProject(), false)
                        : race)
                .toList();
    }

    private boolean areUnordered(FileAccess one, FileAccess other) {
        return one.node().equals(other.node())
                || (!precedence.get().waitsFor(one.node(), other.node()) && !precedence.get().waitsFor(other.node(), one.node()));
    }

    /** A data source that depends on no resource is read while Terraform plans. */
    private boolean isBeforeApply(FileAccess access) {
        return access.node().kind() == AddressKind.DATA
                && graph.nearest(access.node(), true, new ManagedSearch(), DependencyGraph.Node::isManaged).isEmpty();
    }
}
