package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/**
 * What is known of the machine or system that a script acts on.
 *
 * @param files what scripts have put into files
 * @param filled folders in which a command made things that are not listed here
 * @param blurred some command may have made such things anywhere
 */
record Target(PMap<Thing, Fact> facts, FileContents files, PSet<Thing> filled, boolean blurred) {
    static final Target UNTOUCHED = new Target(HashTreePMap.empty(), FileContents.NONE, HashTreePSet.empty(), false);

    /** How we know, from the weakest ground to the strongest. */
    enum Ground {
        /** A test said so. */
        SEEN,
        /** Some of the paths that lead here made it so. */
        MAYBE_MADE,
        MADE,
        /** The first run made it so. */
        LEFT_BEHIND
    }

    record Fact(boolean present, Ground ground) {}

    /** Nothing exists inside a folder that is absent. */
    @Nullable
    Fact factOf(Thing thing) {
        Fact fact = facts.get(thing);
        if (fact != null || thing.parent().equals(thing)) {
            return fact;
        }
        Fact around = factOf(thing.parent());
        return around != null && !around.present() ? around : null;
    }

    /** Whether a command may have made the thing without naming it. */
    boolean mayHide(Thing thing) {
        return blurred || filled.stream().anyMatch(thing::isWithin);
    }

    Target seen(Thing thing, boolean present) {
        return facts.containsKey(thing) && present == facts.get(thing).present()
                ? this
                : with(facts.plus(thing, new Fact(present, Ground.SEEN)));
    }

    /** The thing exists now, and so do the folders around it. */
    Target made(Thing thing) {
        Fact known = facts.get(thing);
        if (known != null && known.present() && known.ground().compareTo(Ground.MADE) >= 0) {
            return this;
        }
        Target with = with(facts.plus(thing, new Fact(true, Ground.MADE)));
        return thing.parent().equals(thing) ? with : with.made(thing.parent());
    }

    /** The thing is put in place afresh, and if it is a folder, with anything inside. */
    Target filling(Thing thing) {
        Target without = dropping((known, fact) -> !fact.present() && known.isWithin(thing));
        return new Target(without.facts, files.without(thing::equals), filled.plus(thing), blurred).made(thing);
    }

    /** For a pattern, we only forget what it may have matched. */
    Target removed(Thing thing) {
        // What nothing has made by name may be all that came out of an archive.
        Fact fact = facts.get(thing);
        Target without = fact != null && fact.present()
                ? forgetting(thing)
                : forgetting(thing).dropping((known, unused) -> known.isUnlistedBeside(thing));
        return thing.isPattern() ? without : without.with(without.facts.plus(thing, new Fact(false, Ground.MADE)));
    }

    /** Drops all that is known of the thing, of what lies inside it, and of what it matches as a pattern. */
    Target forgetting(Thing thing) {
        boolean isPattern = thing.isPattern();
        Predicate<Thing> covered = known -> known.isWithin(thing)
                || (isPattern && known.kind().equals(thing.kind()) && Glob.matches(thing.name() + "*", known.name()));
        return dropping((known, fact) -> covered.test(known)).with(files.without(covered));
    }

    /** The file exists, and its contents have changed so. */
    Target changing(Thing file, UnaryOperator<FileContents> change) {
        return made(file).with(change.apply(files));
    }

    /** After a command that may have made anything of these kinds, none of them is known to be absent. */
    Target blurred(List<String> kinds) {
        Target without = kinds.isEmpty()
                ? this
                : dropping((thing, fact) ->
                        !fact.present() && (kinds.contains(Behaviour.ANYTHING) || kinds.contains(thing.kind())));
        return without.blurred ? without : new Target(without.facts, files, filled, true);
    }

    /** While a script waits, others may make what it waits for, or remove what it has seen. */
    Target afterWaiting() {
        return dropping((thing, fact) -> !fact.present() || fact.ground() == Ground.SEEN);
    }

    /** The target as a second run finds it. What some path of the first run made counts as made. */
    Target asLeftBehind() {
        PMap<Thing, Fact> kept = HashTreePMap.empty();
        for (Map.Entry<Thing, Fact> entry : facts.entrySet()) {
            if (entry.getValue().ground() != Ground.SEEN) {
                kept = kept.plus(entry.getKey(), new Fact(entry.getValue().present(), Ground.LEFT_BEHIND));
            }
        }
        return new Target(kept, files.asLeftBehind(), filled, blurred);
    }

    Target join(Target other) {
        return new Target(
                Maps.join(facts, other.facts, (thing, mine, theirs) -> join(mine, theirs)),
                files.join(other.files),
                filled.plusAll(other.filled),
                blurred || other.blurred);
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

    private Target dropping(BiPredicate<Thing, Fact> isGone) {
        List<Thing> gone = new ArrayList<>();
        facts.forEach((thing, fact) -> {
            if (isGone.test(thing, fact)) {
                gone.add(thing);
            }
        });
        return gone.isEmpty() ? this : with(facts.minusAll(gone));
    }

    private Target with(PMap<Thing, Fact> changed) {
        return new Target(changed, files, filled, blurred);
    }

    Target with(FileContents changed) {
        return new Target(facts, changed, filled, blurred);
    }
}
