package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Glob;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * What is known of the machine or system that a script acts on.
 *
 * @param contents what scripts have put into files
 * @param blurred some command may have made things that are not listed here
 */
record Target(PMap<Thing, Fact> facts, PMap<Thing, List<Content>> contents, boolean blurred) {
    static final Target UNTOUCHED = new Target(HashTreePMap.empty(), HashTreePMap.empty(), false);

    private static final int MOST_CONTENTS = 200;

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

    /**
     * Text in a file.
     *
     * @param writer identifies the command line that appended it; empty if the text replaced the file
     */
    record Content(Text text, String writer, boolean leftBehind) {}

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

    Target seen(Thing thing, boolean present) {
        return facts.containsKey(thing) && present == facts.get(thing).present()
                ? this
                : new Target(facts.plus(thing, new Fact(present, Ground.SEEN)), contents, blurred);
    }

    /** The thing exists now, and so do the folders around it. */
    Target made(Thing thing) {
        Fact known = facts.get(thing);
        if (known != null && known.present() && known.ground().compareTo(Ground.MADE) >= 0) {
            return this;
        }
        Target with = new Target(facts.plus(thing, new Fact(true, Ground.MADE)), contents, blurred);
        return thing.parent().equals(thing) ? with : with.made(thing.parent());
    }

    /** For a pattern, we only forget what it may have matched. */
    Target removed(Thing thing) {
        Target without = forgetting(thing);
        return Glob.isPattern(thing.name().replace("[*]", ""))
                ? without
                : new Target(without.facts.plus(thing, new Fact(false, Ground.MADE)), without.contents, blurred);
    }

    Target uploaded(Thing thing) {
        return forgetting(thing).made(thing);
    }

    /** Drops all that is known of the thing, of what lies inside it, and of what it matches as a pattern. */
    Target forgetting(Thing thing) {
        boolean isPattern = Glob.isPattern(thing.name());
        List<Thing> gone = new ArrayList<>();
        for (Thing known : facts.keySet()) {
            if (known.isWithin(thing) || (isPattern && Glob.matches(thing.name() + "*", known.name()))) {
                gone.add(known);
            }
        }
        return new Target(facts.minusAll(gone), contents.minusAll(gone), blurred);
    }

    List<Content> contentsOf(Thing file) {
        return contents.getOrDefault(file, List.of());
    }

    Target written(Thing file, @Nullable Text text) {
        Target made = made(file);
        return new Target(
                made.facts,
                text == null ? contents.minus(file) : contents.plus(file, List.of(new Content(text, "", false))),
                blurred || text == null);
    }

    Target appended(Thing file, Text text, String writer) {
        List<Content> longer = new ArrayList<>(contentsOf(file));
        if (longer.size() < MOST_CONTENTS
                && longer.stream().noneMatch(content -> content.writer().equals(writer))) {
            longer.add(new Content(text, writer, false));
        }
        return new Target(made(file).facts, contents.plus(file, longer), blurred);
    }

    /** After a command that may have made anything of these kinds, none of them is known to be absent. */
    Target blurred(List<String> kinds) {
        if (kinds.isEmpty()) {
            return blurred ? this : new Target(facts, contents, true);
        }
        List<Thing> doubtful = new ArrayList<>();
        facts.forEach((thing, fact) -> {
            if (!fact.present() && (kinds.contains(Behaviour.ANYTHING) || kinds.contains(thing.kind()))) {
                doubtful.add(thing);
            }
        });
        return new Target(facts.minusAll(doubtful), contents, true);
    }

    /** The target as a second run finds it. What some path of the first run made counts as made. */
    Target asLeftBehind() {
        PMap<Thing, Fact> kept = HashTreePMap.empty();
        for (Map.Entry<Thing, Fact> entry : facts.entrySet()) {
            if (entry.getValue().ground() != Ground.SEEN) {
                kept = kept.plus(entry.getKey(), new Fact(entry.getValue().present(), Ground.LEFT_BEHIND));
            }
        }
        PMap<Thing, List<Content>> old = contents;
        for (Map.Entry<Thing, List<Content>> entry : contents.entrySet()) {
            old = old.plus(
                    entry.getKey(),
                    entry.getValue().stream()
                            .map(content -> new Content(content.text(), content.writer(), true))
                            .toList());
        }
        return new Target(kept, old, blurred);
    }

    Target join(Target other) {
        return new Target(
                Maps.join(facts, other.facts, (thing, mine, theirs) -> join(mine, theirs)),
                Maps.join(contents, other.contents, (file, mine, theirs) -> joinContents(mine, theirs)),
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

    /** What the first run left counts only if no path has rewritten the file since. */
    private static List<Content> joinContents(@Nullable List<Content> mine, @Nullable List<Content> theirs) {
        List<Content> left = mine == null ? List.of() : mine;
        List<Content> right = theirs == null ? List.of() : theirs;
        List<Content> joined = new ArrayList<>();
        left.stream()
                .filter(content -> !content.leftBehind() || right.contains(content))
                .forEach(joined::add);
        right.stream()
                .filter(content -> !content.leftBehind() && !left.contains(content))
                .forEach(joined::add);
        return joined;
    }
}
