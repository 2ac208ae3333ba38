package dev.failpath.terraform.script;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Trace;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Redirect;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows what a script prints on its standard output. It takes every branch, whatever its condition, so a fault that
 * all its paths have is one that every real run has.
 */
final class StandardOutput {
    private static final int MOST_OPERATIONS = 200_000;
    private static final int DEEPEST_NESTING = 200;

    /** The builtins that print nothing when they are used as in a script. */
    private static final Set<String> SILENT_BUILTINS = Set.of(
            ":", "true", "false", "test", "[", "set", "shift", "unset", "export", "local", "readonly", "read", "wait");

    private final Map<Span, List<Trace.Script>> scriptsByCall;
    private final Map<String, Node> functions = new HashMap<>();
    private int operations;
    private int depth;
    private boolean isLost;

    /** Where control goes next. {@code LOOP} is {@code break} or {@code continue}, and {@code FAIL} an exit with an error. */
    private enum Jump {
        NONE,
        LOOP,
        RETURN,
        EXIT,
        FAIL
    }

    private record Route(ResultScanner printed, OutputStreams streams, Jump jump) {
        Route with(Jump other) {
            return new Route(printed, streams, other);
        }

        Route with(OutputStreams other) {
            return new Route(printed, other, jump);
        }

        Route printingUnknown(boolean mayPrint) {
            return mayPrint ? new Route(printed.afterUnknown(), streams, jump) : this;
        }
    }

    private StandardOutput(Map<Span, List<Trace.Script>> scriptsByCall) {
        this.scriptsByCall = scriptsByCall;
    }

    /** Returns what a script has printed on each path that may exit with status 0. Empty if it cannot be followed. */
    static List<ResultScanner> of(Trace.Script script, Map<Span, List<Trace.Script>> scriptsByCall) {
        StandardOutput output = new StandardOutput(scriptsByCall);
        Set<Route> ends = output.run(
                script.syntax().commands(), Set.of(new Route(ResultScanner.START, OutputStreams.START, Jump.NONE)));
        return output.isLost
                ? List.of()
                : ends.stream()
                        .filter(end -> end.jump() != Jump.FAIL)
                        .map(Route::printed)
                        .toList();
    }

    private Set<Route> run(@Nullable Node node, Set<Route> routes) {
        Set<Route> after = new LinkedHashSet<>();
        depth++;
        for (Route route : routes) {
            isLost |= ++operations > MOST_OPERATIONS || depth > DEEPEST_NESTING;
            after.addAll(node == null || isLost || route.jump() != Jump.NONE ? Set.of(route) : run(node, route));
        }
        depth--;
        return after;
    }

    private Set<Route> run(Node node, Route route) {
        Set<Route> start = Set.of(route);
        if (node instanceof Node.Simple simple) {
            return simple(simple, route.printingUnknown(route.streams().hasOthers() && hasSubstitution(simple)));
        } else if (node instanceof Node.Sequence sequence) {
            for (Node command : sequence.commands()) {
                start = run(command, start);
            }
            return start;
        } else if (node instanceof Node.If choice) {
            Set<Route> tested = run(choice.condition(), start);
            return union(run(choice.then(), tested), run(choice.otherwise(), tested));
        } else if (node instanceof Node.And and) {
            return optionally(and.right(), run(and.left(), start));
        } else if (node instanceof Node.Or or) {
            return optionally(or.right(), run(or.left(), start));
        } else if (node instanceof Node.Case choice) {
            return arms(choice, start);
        } else if (node instanceof Node.Loop loop) {
            return repeated(new Node.Sequence(List.of(loop.body(), loop.condition())), run(loop.condition(), start));
        } else if (node instanceof Node.For loop) {
            return repeated(loop.body(), start);
        } else if (node instanceof Node.Not not) {
            return run(not.operand(), start);
        } else if (node instanceof Node.Subshell subshell) {
            return isolated(subshell.body(), route, route.streams());
        } else if (node instanceof Node.Pipeline pipeline) {
            return isolated(
                    pipeline.stages().get(pipeline.stages().size() - 1),
                    route.printingUnknown(route.streams().hasOthers()),
                    route.streams());
        } else if (node instanceof Node.Redirected group) {
            return redirected(group.command(), group.redirects(), route);
        } else if (node instanceof Node.FunctionDefinition function) {
            isLost |= !functions
                    .computeIfAbsent(function.name(), unused -> function.body())
                    .equals(function.body());
        }
        return Set.of(route.printingUnknown(node instanceof Node.Background));
    }

    private Set<Route> simple(Node.Simple command, Route route) {
        String name = command.words().isEmpty()
                ? ":"
                : PrintedText.textOf(command.words().get(0));
        String operand = command.words().size() < 2
                ? ""
                : PrintedText.textOf(command.words().get(1));
        OutputStreams streams = route.streams().after(command.redirects());
        Node function = functions.get(name);
        List<Trace.Script> called = scriptsByCall.getOrDefault(command.span(), List.of());
        if (function != null || (called.size() == 1 && called.get(0).kind() == ScriptKind.SOURCED)) {
            return map(
                    redirected(
                            function != null ? function : called.get(0).syntax().commands(),
                            command.redirects(),
                            route),
                    after -> after.jump() == Jump.RETURN ? after.with(Jump.NONE) : after);
        }
        Optional<String> text = PrintedText.of(command);
        if (text.isPresent() && streams.sure().contains(1)) {
            return Set.of(new Route(route.printed().after(text.get(), command.span()), route.streams(), Jump.NONE));
        }
        Route unknown = route.printingUnknown(
                text.isPresent()
                        ? streams.possible().contains(1)
                        : !streams.possible().isEmpty() && !SILENT_BUILTINS.contains(name));
        isLost |= (name.equals("break") || name.equals("continue")) && !operand.isEmpty();
        return switch (name) {
            case "exit" -> Set.of(route.with(operand.matches("[1-9]\\d?|1\\d\\d") ? Jump.FAIL : Jump.EXIT));
            case "return" -> Set.of(route.with(Jump.RETURN));
            case "break", "continue" -> Set.of(route.with(Jump.LOOP));
            case "exec" -> Set.of(operand.isEmpty() ? route.with(streams) : unknown.with(Jump.EXIT));
            // The trap may print later, wherever the output leads by then.
            case "trap" -> Set.of(route.printingUnknown(true));
            default ->
                called.size() == 1 && name.contains("/")
                        ? isolated(called.get(0).syntax().commands(), route, streams)
                        : Set.of(unknown);
        };
    }

    /** Without redirections of its own, a function keeps those that it makes with {@code exec}. */
    private Set<Route> redirected(Node body, List<Redirect> redirects, Route route) {
        Set<Route> ends = run(body, Set.of(route.with(route.streams().after(redirects))));
        isLost |= !redirects.isEmpty()
                && ends.stream()
                        .anyMatch(end -> !end.streams().equals(route.streams().after(redirects)));
        return redirects.isEmpty() ? ends : map(ends, end -> end.with(route.streams()));
    }

    private Set<Route> isolated(Node body, Route route, OutputStreams streams) {
        return map(
                run(body, Set.of(route.with(streams))),
                end -> end.with(route.streams()).with(Jump.NONE));
    }

    private Set<Route> optionally(Node node, Set<Route> routes) {
        return union(routes, run(node, routes));
    }

    private Set<Route> arms(Node.Case choice, Set<Route> start) {
        boolean hasDefault = choice.items().stream()
                .flatMap(item -> item.patterns().stream())
                .anyMatch(pattern -> "*".equals(pattern.plain()));
        Set<Route> ends = new LinkedHashSet<>(hasDefault ? Set.of() : start);
        Set<Route> falling = Set.of();
        for (Node.CaseItem item : choice.items()) {
            Set<Route> after = run(item.body(), union(start, falling));
            falling = item.fallsThrough() ? after : Set.of();
            ends.addAll(after);
        }
        return ends;
    }

    private Set<Route> repeated(Node body, Set<Route> start) {
        Set<Route> all = new LinkedHashSet<>(map(start, StandardOutput::afterRound));
        while (!isLost && all.addAll(map(run(body, all), StandardOutput::afterRound))) {
            operations++;
        }
        return all;
    }

    private static Route afterRound(Route route) {
        return route.jump() == Jump.LOOP ? route.with(Jump.NONE) : route;
    }

    private static boolean hasSubstitution(Node.Simple command) {
        return Nodes.commandsIn(command).size() > 1;
    }

    private static Set<Route> map(Set<Route> routes, UnaryOperator<Route> change) {
        return routes.stream().map(change).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Set<Route> union(Set<Route> some, Set<Route> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
