package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.order.FileAccess;
import dev.failpath.terraform.order.FileId;
import dev.failpath.terraform.order.FileRace;
import dev.failpath.terraform.order.FileRaces;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public final class UnorderedFile extends TerraformRule {
    /** One {@code depends_on} in a block mends all its early reads. */
    private record ReadsOf(Span block) implements Cause {}

    /** The collisions on one file are one finding, with those on other files that the same block writes first. */
    private record CollisionsWith(Span block) implements Cause {}

    public UnorderedFile() {
        super("unordered-file", Severity.WARNING, "Two resources use one file, and nothing orders them");
    }

    @Override
    public Consequence consequence() {
        return Consequence.SILENT;
    }

    @Override
    public void visitAnalysis(ModuleAnalysis analysis, Consumer<Finding> report) {
        List<FileRace> races = FileRaces.in(analysis);
        Map<Span, Set<String>> awaited = new HashMap<>();
        Map<FileId, Span> firstWriters = new HashMap<>();
        for (FileRace race : races) {
            firstWriters.merge(
                    race.write().file(), headerOf(race.write()), BinaryOperator.minBy(Comparator.naturalOrder()));
            if (race instanceof FileRace.EarlyRead read && read.canWait()) {
                read.writers()
                        .forEach(writer -> awaited.computeIfAbsent(headerOf(read.access()), unused -> new TreeSet<>())
                                .add(writer.address()));
            }
        }
        for (FileRace race : races) {
            FileAccess write = race.write();
            report.accept(findingFor(race, awaited, firstWriters)
                    .inHost(race.access().provisioner())
                    .withRelated(List.of(new Note(
                            write.span(), blockOf(write, race.access()) + " writes " + fileOf(write) + " here"))));
        }
    }

    private Finding findingFor(FileRace race, Map<Span, Set<String>> awaited, Map<FileId, Span> firstWriters) {
        if (race instanceof FileRace.EarlyRead read) {
            return earlyRead(read, awaited.getOrDefault(headerOf(read.access()), Set.of()));
        }
        return race instanceof FileRace.ReadAtPlan
                ? readAtPlan(race.access(), race.write())
                : collision(race)
                        .withCause(new CollisionsWith(Objects.requireNonNull(
                                firstWriters.get(race.write().file()))));
    }

    private Finding earlyRead(FileRace.EarlyRead race, Set<String> awaited) {
        FileAccess read = race.access();
        FileAccess write = race.write();
        String writers =
                race.writers().stream().map(DependencyGraph.Node::address).collect(Collectors.joining(", "));
        String help = race.writers().stream()
                        .allMatch(
                                writer -> writer.moduleNode().equals(read.node().moduleNode()))
                ? "Add `depends_on = [" + writers + "]` to `" + read.node().address() + "`."
                : "Make `" + read.node().path() + "` wait for `" + write.node().path()
                        + "`: add `depends_on` in the module that holds or calls both.";
        return Finding.of(
                        this,
                        read.span(),
                        fileOf(write) + " may be read before " + blockOf(write, read) + " has written it",
                        help)
                .noteIf(race.isInProject() || race.isUnlikely())
                .withCause(new ReadsOf(headerOf(read)))
                .withPath(
                        List.of(
                                new Note(
                                        headerOf(read),
                                        "Nothing makes this wait for " + blockOf(write, read)
                                                + (race.isUnlikely()
                                                        ? ". That is mostly faster, but `-target` leaves it out"
                                                        : ", so Terraform may start it first")),
                                new Note(
                                        read.span(),
                                        race.isInProject()
                                                ? "It then uses the version that is in the project, and the run succeeds"
                                                : "It then fails for want of the file, or succeeds with what an earlier run left there")))
                .withFix(
                        race.canWait()
                                ? DependsOnFix.adding(
                                        List.copyOf(awaited), read.instance().block())
                                : Optional.empty());
    }

    private Finding readAtPlan(FileAccess read, FileAccess write) {
        return Finding.of(
                        this,
                        read.span(),
                        fileOf(write) + " is read at plan time, before " + blockOf(write, read) + " writes it",
                        "A function does not wait for `depends_on`. Use the value that the file is made from, or read the file with a `local_file` data source that depends on "
                                + blockOf(write, read) + ".")
                .withCause(new Cause.At(write.span()))
                .withPath(List.of(
                        new Note(
                                read.span(),
                                "Terraform calls the function while it plans, and the plan fails if the file is missing"),
                        new Note(
                                write.span(),
                                "Where an earlier run has left the file, the run succeeds with that old version")));
    }

    private Finding collision(FileRace race) {
        FileAccess write = race.access();
        FileAccess other = race.write();
        boolean isOneBlock = headerOf(write).equals(headerOf(other));
        String both = isOneBlock
                ? "Several instances of `" + write.node().address() + "`"
                : blockOf(other, write) + " and `" + write.node().address() + "`";
        String help = isOneBlock
                ? "Give each instance a file of its own: put its index or key, or a variable that differs between the calls of its module, into the name."
                : "Give each of the two a file of its own, or order them with `depends_on`.";
        Note start = new Note(headerOf(write), "Nothing orders the two, so Terraform may run them at the same time");
        String file = fileOf(write) + (write.isLocal() ? "" : " on one machine");
        return race instanceof FileRace.SharedScratch scratch
                ? Finding.of(this, write.span(), both + " write, use and delete " + file + " at the same time", help)
                        .withConsequence(costOfFailure(write).or(costOfFailure(other)))
                        .withPath(List.of(
                                start,
                                new Note(
                                        scratch.deletion().span(),
                                        "One deletes the file while the other still needs it, and that one fails")))
                : Finding.of(
                                this,
                                write.span(),
                                both + " write different contents to " + file + " in no set order",
                                help)
                        .withPath(
                                List.of(
                                        start,
                                        new Note(
                                                write.span(),
                                                "The later write replaces the earlier one, and the run succeeds with the wrong contents")));
    }

    private static Consequence costOfFailure(FileAccess access) {
        return ProviderData.isLocalType(access.node().type()) ? Consequence.RECOVERS : Consequence.REPLACES;
    }

    private static Span headerOf(FileAccess access) {
        return access.instance().block().header();
    }

    private static String fileOf(FileAccess access) {
        return "`" + Secrets.BUILT_IN.forMessage(access.name()) + "`";
    }

    /** The address of an access's block, as seen from the module of another access. */
    private static String blockOf(FileAccess access, FileAccess from) {
        DependencyGraph.Node node = access.node();
        return "`" + (node.moduleNode().equals(from.node().moduleNode()) ? node.address() : node.path()) + "`";
    }
}
