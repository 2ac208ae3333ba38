package dev.failpath.flow;

import java.util.List;
import dev.failpath.source.Text;

import dev.failpath.command.Behaviour;
import dev.failpath.source.Span;

/** One command as a script runs it. The words are its program and arguments. */
public record Invocation(Behaviour behaviour, List<Text> words, Place place, Setting setting) {
    /**
     * How the script runs a command.
     *
     * @param tested its status is a condition
     * @param captured it is inside {@code $(...)}
     * @param elsewhere {@code ssh} or the like took it to another host
     */
    public record Setting(boolean tested, boolean captured, boolean background, boolean elsewhere, boolean inTrap) {}

    public String label() {
        return behaviour.label();
    }

    public Span span() {
        return place.span();
    }

    public Span script() {
        return place.script();
    }
}
