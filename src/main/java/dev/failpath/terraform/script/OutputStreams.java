package dev.failpath.terraform.script;

import dev.failpath.shell.Redirect;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The file descriptors of a shell that lead to the standard output which it was started with.
 *
 * @param possible those that may lead there, as after {@code exec > >(tee log)}, and those that are sure to
 */
record OutputStreams(Set<Integer> sure, Set<Integer> possible) {
    static final OutputStreams START = new OutputStreams(Set.of(1), Set.of(1));

    private static final Pattern DESCRIPTOR_FILE = Pattern.compile("/(?:dev|proc/self)/fd/(\\d{1,3})");

    OutputStreams after(List<Redirect> redirects) {
        OutputStreams streams = this;
        for (Redirect redirect : redirects) {
            streams = streams.after(redirect, redirect.descriptor());
            streams = redirect.operator().startsWith("&") ? streams.after(redirect, 2) : streams;
        }
        return streams;
    }

    /** Whether a command may print even if a pipe or a substitution takes its standard output, as after {@code exec 3>&1}. */
    boolean hasOthers() {
        return possible.stream().anyMatch(descriptor -> descriptor != 1);
    }

    private OutputStreams after(Redirect redirect, int descriptor) {
        if (descriptor == 0) {
            return this;
        }
        String target = PrintedText.textOf(redirect.target());
        Matcher file = DESCRIPTOR_FILE.matcher(target);
        int copied = redirect.operator().endsWith("&") && target.matches("\\d{1,3}-?")
                ? Integer.parseInt(target.replace("-", ""))
                : target.equals("/dev/stdout")
                        ? 1
                        : target.equals("/dev/stderr") ? 2 : file.matches() ? Integer.parseInt(file.group(1)) : -1;
        boolean isUnknown = target.equals(String.valueOf(Text.HOLE)) && !possible.isEmpty();
        return new OutputStreams(
                with(sure, descriptor, sure.contains(copied)),
                with(possible, descriptor, isUnknown || possible.contains(copied)));
    }

    private static Set<Integer> with(Set<Integer> descriptors, int descriptor, boolean isIn) {
        return Stream.concat(
                        descriptors.stream().filter(other -> other != descriptor),
                        isIn ? Stream.of(descriptor) : Stream.empty())
                .collect(Collectors.toUnmodifiableSet());
    }
}
