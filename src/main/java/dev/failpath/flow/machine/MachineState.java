package dev.failpath.flow.machine;

import dev.failpath.command.Behaviour;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * What is known of the machine or system that a script acts on.
 *
 * @param doubtful the things whose facts a later command may undo unnoticed: those that are absent, or were only seen
 * @param files what scripts have put into files
 * @param filled folders in which a command made things that are not listed here
 * @param blurred some command may have made such things anywhere
 */
public record MachineState(
        TreePMap<MachineObject, Fact> facts,
        PSet<MachineObject> doubtful,
        FileContents files,
        PSet<MachineObject> filled,
        boolean blurred) {
    public static final MachineState UNTOUCHED =
            new MachineState(TreePMap.empty(), TreePSet.empty(), FileContents.NONE, TreePSet.empty(), false);

    /** How we know, from the weakest ground to the strongest. */
    public enum Ground {
        /** A test said so. */
        SEEN,
        /** Some of the paths that lead here made it so. */
        MAYBE_MADE,
        MADE,
        /** The first run made it so. */
        LEFT_BEHIND
    }

    public record Fact(boolean present, Ground ground) {}

    /** Nothing exists inside a folder that is absent. */
    public @Nullable Fact factOf(MachineObject thing) {
        Fact fact = facts.get(thing);
        if (fact != null || thing.parent().equals(thing)) {
            return fact;
        }
        Fact around = factOf(thing.parent());
        return around != null && !around.present() ? around : null;
    }

    /** Whether a command may have made the thing without naming it. */
    public boolean mayHide(MachineObject thing) {
        return blurred || thing.lineage().stream().anyMatch(filled::contains);
    }

    /** For a pattern whose matches were all removed: whether anything may have brought one back. */
    public boolean mayMatch(MachineObject pattern) {
        return pattern.isPattern()
                && (mayHide(pattern) || pattern.coveredIn(facts).stream().anyMatch(this::isPresent));
    }

    public MachineState seen(MachineObject thing, boolean present) {
        return facts.containsKey(thing) && present == isPresent(thing)
                ? this
                : knowing(thing, new Fact(present, Ground.SEEN));
    }

    /** The thing exists now, and so do the folders around it. */
    public MachineState made(MachineObject thing) {
        Fact known = facts.get(thing);
        if (known != null && known.present() && known.ground().compareTo(Ground.MADE) >= 0) {
            return this;
        }
        MachineState with = knowing(thing, new Fact(true, Ground.MADE));
        return thing.parent().equals(thing) ? with : with.made(thing.parent());
    }

    /** The thing is put in place afresh, and if it is a folder, with anything inside. */
    public MachineState filling(MachineObject thing) {
        MachineState without = doubting(known -> !isPresent(known) && known.isWithin(thing));
        return new MachineState(
                        without.facts, without.doubtful, files.without(List.of(thing)), filled.plus(thing), blurred)
                .made(thing);
    }

    /** For a pattern, we forget what it may have matched, and note that it matches nothing now. */
    public MachineState removed(MachineObject thing) {
        // What nothing has made by name may be all that came out of an archive.
        MachineState without = isPresent(thing) || !thing.isPath() ? this : forgetting(thing.unlistedNeighbours());
        return without.forgetting(thing).knowing(thing, new Fact(false, Ground.MADE));
    }

    /** Drops all that is known of the thing, of what lies inside it, and of what it matches as a pattern. */
    public MachineState forgetting(MachineObject thing) {
        return dropping(thing.coveredIn(facts)).with(files.without(thing.coveredIn(files.parts())));
    }

    /** The file exists, and its contents have changed so. */
    public MachineState changing(MachineObject file, UnaryOperator<FileContents> change) {
        return made(file).with(change.apply(files));
    }

    /** After a command that may have made any path, and anything of these kinds, none of them is known to be absent. */
    public MachineState blurred(List<String> kinds) {
        MachineState without = doubting(thing -> !isPresent(thing)
                && (thing.isPath() || kinds.contains(Behaviour.ANYTHING) || kinds.contains(thing.kind())));
        return without.blurred ? without : new MachineState(without.facts, without.doubtful, files, filled, true);
    }

    /** While a script waits, others may make what it waits for, or remove what it has seen. */
    public MachineState afterWaiting() {
        return doubting(thing -> true);
    }

    /** The target as a second run finds it. What some path of the first run made counts as made. */
    public MachineState asLeftBehind() {
        MachineState left = with(files.asLeftBehind());
        for (Map.Entry<MachineObject, Fact> entry : facts.entrySet()) {
            Fact fact = entry.getValue();
            left = left.knowing(
                    entry.getKey(),
                    fact.ground() == Ground.SEEN || entry.getKey().isOfSecondRun()
                            ? null
                            : new Fact(fact.present(), Ground.LEFT_BEHIND));
        }
        return left;
    }

    /** The things of which a test may get another answer on the other. */
    public List<MachineObject> differencesFrom(MachineState other) {
        List<MachineObject> things = PersistentMaps.differing(facts, other.facts);
        things.addAll(PersistentMaps.differing(files.parts(), other.files.parts()));
        return things;
    }

    /** This one, but for those things, which are as on the other. */
    public MachineState withFactsOf(MachineState other, List<MachineObject> things) {
        MachineState mixed = this;
        for (MachineObject thing : things) {
            mixed = mixed.knowing(thing, other.facts.get(thing)).with(mixed.files.withPartsOf(other.files, thing));
        }
        return mixed;
    }

    public MachineState join(MachineState other) {
        MachineState joined = new MachineState(
                facts,
                doubtful,
                files.join(other.files),
                PersistentMaps.union(filled, other.filled),
                blurred || other.blurred);
        for (MachineObject thing : PersistentMaps.differing(facts, other.facts)) {
            joined = joined.knowing(thing, join(facts.get(thing), other.facts.get(thing)));
        }
        return joined;
    }

    private static @Nullable Fact join(@Nullable Fact mine, @Nullable Fact theirs) {
        if (mine != null && theirs != null && mine.present() == theirs.present()) {
            return mine.ground().compareTo(theirs.ground()) >= 0 ? mine : theirs;
        }
        boolean mineMade = mine != null && mine.ground() != Ground.SEEN;
        boolean theirsMade = theirs != null && theirs.ground() != Ground.SEEN;
        Fact made = mineMade == theirsMade ? null : mineMade ? mine : theirs;
        return made == null || made.ground() == Ground.LEFT_BEHIND ? null : new Fact(made.present(), Ground.MAYBE_MADE);
    }

    public MachineState withBlurred(boolean value) {
        return new MachineState(facts, doubtful, files, filled, value);
    }

    public MachineState with(FileContents changed) {
        return new MachineState(facts, doubtful, changed, filled, blurred);
    }

    private boolean isPresent(MachineObject thing) {
        Fact fact = facts.get(thing);
        return fact != null && fact.present();
    }

    private MachineState knowing(MachineObject thing, @Nullable Fact fact) {
        boolean isDoubtful = fact != null && (!fact.present() || fact.ground() == Ground.SEEN);
        return new MachineState(
                fact == null ? facts.minus(thing) : facts.plus(thing, fact),
                isDoubtful ? doubtful.plus(thing) : doubtful.minus(thing),
                files,
                filled,
                blurred);
    }

    private MachineState doubting(Predicate<MachineObject> isGone) {
        return doubtful.isEmpty()
                ? this
                : dropping(doubtful.stream().filter(isGone).toList());
    }

    private MachineState dropping(List<MachineObject> gone) {
        return gone.isEmpty()
                ? this
                : new MachineState(facts.minusAll(gone), doubtful.minusAll(gone), files, filled, blurred);
    }
}
