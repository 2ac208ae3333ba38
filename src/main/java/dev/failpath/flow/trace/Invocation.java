package dev.failpath.flow.trace;

import dev.failpath.command.Behaviour;
import dev.failpath.secret.Secrets;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One command as a script runs it. The words are its program and arguments. */
public record Invocation(Behaviour behaviour, List<Text> words, ScriptLocation location, Setting setting) {
    /**
     * How the script runs a command.
     *
     * @param tested its status is a condition
     * @param captured it is inside {@code $(...)}
     * @param remote {@code ssh} or the like took it to another host
     * @param quiet its error messages are thrown away, so its author expects some
     */
    public record Setting(
            boolean tested, boolean captured, boolean background, boolean remote, boolean inTrap, boolean quiet) {}

    /** Its name in a message. */
    public String label() {
        Text program = words.get(0);
        String shown = PosixPaths.baseName(Secrets.BUILT_IN.name(program));
        String written = PosixPaths.baseName(program.show());
        String rest = behaviour.label().startsWith(written) ? behaviour.label().substring(written.length()) : "";
        return shown
                + Stream.of(rest.split(" ", -1))
                        .skip(1)
                        .map(part -> " " + nameOf(part))
                        .collect(Collectors.joining());
    }

    /** A word of the subcommand. */
    private String nameOf(String part) {
        return words.stream()
                .filter(word -> word.chars().equals(part))
                .findFirst()
                .map(Secrets.BUILT_IN::name)
                .orElse(part);
    }

    public Span span() {
        return location.span();
    }

    public Span script() {
        return location.script();
    }
}
