package dev.failpath.flow.machine;

import dev.failpath.command.ObjectKind;
import dev.failpath.command.UnnamedObjects;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * What one path knows of the machine, or the remote system, that its script acts on.
 *
 * @param revocable the objects whose facts a later command may undo unnoticed: the absent ones, and those that were only
 *     seen
 * @param files what scripts have written to files
 * @param filled the folders in which a command made objects that are not listed here
 * @param archives the paths that stand for the files which an archive unpacked to
 * @param mayHaveUnlisted some command may have made unlisted paths anywhere, as {@code apt-get install} does
 */
public record MachineState(
        TreePMap<MachineObject, Fact> facts,
        PSet<MachineObject> revocable,
        FileContents files,
        PSet<MachineObject> filled,
        PSet<MachineObject> archives,
        boolean mayHaveUnlisted) {
    public static final MachineState UNTOUCHED = new MachineState(
            TreePMap.empty(), TreePSet.empty(), FileContents.NONE, TreePSet.empty(), TreePSet.empty(), false);

    /** How a fact came to be known. */
    public enum Evidence {
        /** A test said so. */
        SEEN(0),
        /** Some of the paths that lead here made it so. */
        MAYBE_MADE(1),
        /** Every path that leads here made it so. */
        MADE(2),
        /** An earlier run made it so. */
        LEFT_BEHIND(3);

        private final int strength;

        Evidence(int strength) {
            this.strength = strength;
        }

        boolean isAtLeast(Evidence other) {
            return strength >= other.strength;
        }
    }

    public record Fact(boolean present, Evidence evidence) {}

    /** Returns what is known of the object, or null. An object inside an absent folder is absent too. */
    public @Nullable Fact factOf(MachineObject object) {
        Fact fact = facts.get(object);
        if (fact != null || object.parent().equals(object)) {
            return fact;
        }
        Fact around = factOf(object.parent());
        return around != null && !around.present() ? around : null;
    }

    /** Whether the object, or something that it matches as a pattern, is known to be there. */
    public boolean hasAny(MachineObject object) {
        return object.isPattern() ? object.coveredIn(facts).stream().anyMatch(this::isPresent) : isPresent(object);
    }

    /** Whether a command may have made the object without naming it. */
    public boolean mayHide(MachineObject object) {
        return mayHaveUnlisted || object.withAncestors().stream().anyMatch(filled::contains);
    }

    /** Whether a pattern whose matches were all removed may have a match again. */
    public boolean mayMatch(MachineObject pattern) {
        return pattern.isPattern() && (mayHide(pattern) || hasAny(pattern));
    }

    public MachineState seen(MachineObject object, boolean present) {
        return facts.containsKey(object) && present == isPresent(object)
                ? this
                : withFact(object, new Fact(present, Evidence.SEEN));
    }

    /** Records that the object exists now, and so do the folders around it. */
    public MachineState made(MachineObject object) {
        Fact known = facts.get(object);
        if (known != null && known.present() && known.evidence().isAtLeast(Evidence.MADE)) {
            return this;
        }
        MachineState with = withFact(object, new Fact(true, Evidence.MADE));
        return object.parent().equals(object) ? with : with.made(object.parent());
    }

    /** Records that the object is put in place afresh. If it is a folder, it may hold anything. */
    public MachineState filling(MachineObject object) {
        MachineState without = droppingRevocable(known -> !isPresent(known) && known.isWithin(object));
        return new MachineState(
                        without.facts,
                        without.revocable,
                        files.without(List.of(object)),
                        filled.plus(object),
                        archives,
                        mayHaveUnlisted)
                .made(object);
    }

    /**
     * Records that the object is gone. For a pattern, forgets what it may have matched and records that it matches
     * nothing.
     */
    public MachineState removed(MachineObject object) {
        MachineState without = this;
        if (object.isPath() && !isPresent(object)) {
            // No command made this path by name, so it may be all that an archive unpacked to: `unzip a.zip; rm -r a`.
            for (MachineObject archive : archives) {
                without = object.isBeside(archive) ? without.forgetting(archive) : without;
            }
        }
        return without.forgetting(object).withFact(object, new Fact(false, Evidence.MADE));
    }

    /** Drops all that is known of the object, of what lies inside it, and of what it matches as a pattern. */
    public MachineState forgetting(MachineObject object) {
        return dropping(object.coveredIn(facts)).with(files.without(object.coveredIn(files.parts())));
    }

    /** Drops what earlier runs left on a machine that is new in this run. Objects of the lasting kinds stay. */
    public MachineState renewing(String machine, List<ObjectKind> lastingKinds) {
        List<MachineObject> gone = facts.entrySet().stream()
                .filter(entry -> entry.getValue().evidence() == Evidence.LEFT_BEHIND)
                .map(Map.Entry::getKey)
                .filter(object -> object.machine().equals(machine) && !lastingKinds.contains(object.kind()))
                .toList();
        return dropping(gone).with(files.without(gone));
    }

    /** Whether an earlier run has made the object, and this run has not removed it since. */
    public boolean hasLeftBehind(MachineObject object) {
        return new Fact(true, Evidence.LEFT_BEHIND).equals(facts.get(object));
    }

    /** Records that the path stands for the files of an archive. */
    public MachineState withArchive(MachineObject path) {
        return new MachineState(facts, revocable, files, filled, archives.plus(path), mayHaveUnlisted);
    }

    /** Records that the file exists, and applies the change to the recorded contents. */
    public MachineState changing(MachineObject file, UnaryOperator<FileContents> change) {
        return made(file).with(change.apply(files));
    }

    /**
     * Returns the state after a command that may have made any path, and any object of these kinds. No such object is
     * known to be absent any more.
     */
    public MachineState afterMaking(UnnamedObjects made) {
        MachineState without =
                droppingRevocable(object -> !isPresent(object) && (object.isPath() || made.include(object.kind())));
        return without.mayHaveUnlisted
                ? without
                : new MachineState(without.facts, without.revocable, files, filled, archives, true);
    }

    /**
     * Drops the revocable facts: while a script waits, others may make what it waits for, or remove what it has seen.
     */
    public MachineState afterWaiting() {
        return droppingRevocable(object -> true);
    }

    /**
     * Returns the machine as the next run finds it. What any path made counts as made, and what was only seen is
     * forgotten.
     */
    public MachineState asLeftBehind() {
        MachineState left = with(files.asLeftBehind());
        for (Map.Entry<MachineObject, Fact> entry : facts.entrySet()) {
            Fact fact = entry.getValue();
            left = left.withFact(
                    entry.getKey(),
                    fact.evidence() == Evidence.SEEN ? null : new Fact(fact.present(), Evidence.LEFT_BEHIND));
        }
        return left;
    }

    /** Returns the objects for which a test may get another answer on the other machine. */
    public List<MachineObject> differencesFrom(MachineState other) {
        List<MachineObject> objects = PersistentMaps.differing(facts, other.facts);
        objects.addAll(PersistentMaps.differing(files.parts(), other.files.parts()));
        return objects;
    }

    /** Returns this state with the other's facts and contents for the given objects. */
    public MachineState withFactsOf(MachineState other, List<MachineObject> objects) {
        MachineState mixed = this;
        for (MachineObject object : objects) {
            mixed = mixed.withFact(object, other.facts.get(object)).with(mixed.files.withPartsOf(other.files, object));
        }
        return mixed;
    }

    public MachineState join(MachineState other) {
        MachineState joined = new MachineState(
                facts,
                revocable,
                files.join(other.files),
                PersistentMaps.union(filled, other.filled),
                PersistentMaps.union(archives, other.archives),
                mayHaveUnlisted || other.mayHaveUnlisted);
        for (MachineObject object : PersistentMaps.differing(facts, other.facts)) {
            joined = joined.withFact(object, join(facts.get(object), other.facts.get(object)));
        }
        return joined;
    }

    private static @Nullable Fact join(@Nullable Fact mine, @Nullable Fact theirs) {
        if (mine != null && theirs != null && mine.present() == theirs.present()) {
            return mine.evidence().isAtLeast(theirs.evidence()) ? mine : theirs;
        }
        boolean mineMade = mine != null && mine.evidence() != Evidence.SEEN;
        boolean theirsMade = theirs != null && theirs.evidence() != Evidence.SEEN;
        Fact made = mineMade == theirsMade ? null : mineMade ? mine : theirs;
        return made == null || made.evidence() == Evidence.LEFT_BEHIND
                ? null
                : new Fact(made.present(), Evidence.MAYBE_MADE);
    }

    public MachineState withMayHaveUnlisted(boolean value) {
        return new MachineState(facts, revocable, files, filled, archives, value);
    }

    public MachineState with(FileContents changed) {
        return new MachineState(facts, revocable, changed, filled, archives, mayHaveUnlisted);
    }

    private boolean isPresent(MachineObject object) {
        Fact fact = facts.get(object);
        return fact != null && fact.present();
    }

    private MachineState withFact(MachineObject object, @Nullable Fact fact) {
        boolean isRevocable = fact != null && (!fact.present() || fact.evidence() == Evidence.SEEN);
        return new MachineState(
                fact == null ? facts.minus(object) : facts.plus(object, fact),
                isRevocable ? revocable.plus(object) : revocable.minus(object),
                files,
                filled,
                archives,
                mayHaveUnlisted);
    }

    private MachineState droppingRevocable(Predicate<MachineObject> isGone) {
        return revocable.isEmpty()
                ? this
                : dropping(revocable.stream().filter(isGone).toList());
    }

    private MachineState dropping(List<MachineObject> gone) {
        return gone.isEmpty()
                ? this
                : new MachineState(
                        facts.minusAll(gone), revocable.minusAll(gone), files, filled, archives, mayHaveUnlisted);
    }
}
