package dev.failpath.flow.sh;

import dev.failpath.command.Glob;
import dev.failpath.flow.effect.PathnameExpansion;
import dev.failpath.flow.intent.FailureHandlers;
import dev.failpath.flow.intent.LoopBounds;
import dev.failpath.flow.pass.Frontier;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Failure;
import dev.failpath.shell.Node;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs loops: round by round while each round is certain, and to a fixed point once it is not. */
record LoopCommands(Interpreter interpreter, ExecutionContext context) {
    /**
     * The rounds that always run before a loop is widened. Two show whether a command is tried again, and a third
     * whether a counter moves.
     */
    private static final int EXACT_ROUNDS = 3;

    private static final List<String> ITEMS = List.of("one of ", "another of ");
    /** After this many rounds a counter becomes unknown, and the tests on it go both ways. */
    private static final int MOST_CERTAIN_ROUNDS = 130;

    List<PathState> conditional(Node.Loop loop, PathState state) {
        List<PathState> done = new ArrayList<>();
        Map<PathStates.Key, PathState> earlier = new HashMap<>();
        List<PathState> running = List.of(state);
        LoopBounds loopBounds = interpreter.pass().recorder().loopBounds();
        LoopBounds.Watch watch = loopBounds.enter();
        if (repeatsOnFailure(loop)) {
            loopBounds.noteWaiting();
        }
        for (int round = 0; !running.isEmpty(); round++) {
            ExecutionContext inner = context.inRound(Math.min(round, 1)).with(Mark.REPEATED);
            List<PathState> next = new ArrayList<>();
            for (PathState before : running) {
                next.addAll(round(loop, before, round == 0 ? ExitStatus.OK : before.status(), inner, done, watch));
            }
            List<PathState> merged = PathStates.merge(next);
            running = widen(merged, earlier, round);
            watch.repeatsState |= running.size() < merged.size();
        }
        boolean isAwaited = state.failure() == null && !context.has(Mark.BACKGROUND) && !context.has(Mark.TIME_LIMIT);
        loopBounds.leave(
                isAwaited ? context.locationOf(loop.span()) : null,
                !repeatsOnFailure(loop) && !FailureHandlers.isTest(loop.condition()));
        return PathStates.merge(done);
    }

    /**
     * Whether the loop is {@code until COMMAND} or {@code while ! COMMAND}. Both are retries even if they never sleep.
     */
    private static boolean repeatsOnFailure(Node.Loop loop) {
        return loop.condition() instanceof Node.Not not
                ? !loop.until() && !FailureHandlers.isTest(not.operand())
                : loop.until() && !FailureHandlers.isTest(loop.condition());
    }

    /**
     * Runs the condition and the body once. {@code ifLast} is the loop's status if the condition ends it. That differs from
     * {@code $?} in the first round, in which {@code cmd; while [ $? -ne 0 ]} reads the status of {@code cmd}.
     */
    private List<PathState> round(
            Node.Loop loop,
            PathState before,
            ExitStatus ifLast,
            ExecutionContext inner,
            List<PathState> done,
            LoopBounds.Watch watch) {
        List<PathState> again = new ArrayList<>();
        watch.inCondition = true;
        List<PathState> decisions = interpreter.decide(loop.condition(), before, inner);
        watch.inCondition = false;
        for (PathState decided : decisions) {
            PathState noticed = decided.status().ofFailure()
                    ? decided.updatingFailure(failure -> failure.handled(Failure.Handling.TESTED))
                    : decided;
            if (!decided.fallsThrough()) {
                routeByJump(List.of(decided), again, done);
            } else if (decided.status().failed() != loop.until()) {
                done.add(noticed.with(ifLast));
            } else {
                int left = done.size();
                routeByJump(
                        interpreter.exec(
                                loop.body(), noticed, decided.status().ofFailure() ? inner.with(Mark.HANDLER) : inner),
                        again,
                        done);
                // A condition on variables can be a way out too, through a flag that the body sets.
                watch.leaves |=
                        done.size() > left || (FailureHandlers.isTest(loop.condition()) && !repeatsOnFailure(loop));
            }
        }
        Node increment = loop.increment();
        return increment == null
                ? again
                : PathStates.flatMap(
                        again,
                        after -> PathStates.map(
                                interpreter.exec(increment, after, inner.with(Mark.CONDITION)),
                                stepped -> stepped.with(after.status())));
    }

    /**
     * Returns the paths that need another round. A path that has guessed is joined with its own earlier state
     * (widening), and stops once that changes no variable.
     */
    private static List<PathState> widen(List<PathState> states, Map<PathStates.Key, PathState> earlier, int round) {
        List<PathState> running = new ArrayList<>();
        for (PathState state : states) {
            PathState past = earlier.get(PathStates.keyOf(state));
            PathState next = state;
            if (past != null && round + 1 >= EXACT_ROUNDS) {
                if (state.guesses().count() > past.guesses().count() || round >= MOST_CERTAIN_ROUNDS) {
                    // The join loses a retry's counter, and so the certainty that the script gives up silently.
                    // Tainting the counter makes a later test on it count as a check.
                    next = PathStates.join(
                            past,
                            state,
                            state.failure() != null && state.failure().exhausted());
                }
                if (next.variables().hasSameValuesAs(past.variables())) {
                    continue;
                }
            }
            earlier.put(PathStates.keyOf(state), next);
            running.add(next);
        }
        return running;
    }

    List<PathState> overItems(Node.For loop, PathState state) {
        List<Word> words = loop.items() == null ? List.of() : loop.items();
        List<PathState> done = new ArrayList<>();
        for (WordExpansion expansion : WordExpansion.prepare(interpreter, words, state, context)) {
            List<Text> fields = loop.items() == null ? state.variables().arguments() : expansion.fields(words);
            iterate(
                    loop,
                    items(fields, expansion.state()),
                    expansion.state().using(fields).with(ExitStatus.OK),
                    done);
        }
        return PathStates.merge(done);
    }

    /**
     * Returns the items of a {@code for} loop. A pattern that matches scripts of the project gives those scripts. Any
     * other pattern, or an unknown word, gives two unknown items. A failed command's output gives none.
     */
    private List<Text> items(List<Text> fields, PathState state) {
        List<Text> items = new ArrayList<>();
        for (Text field : fields) {
            if (FailureTaint.isIn(field)) {
                continue;
            }
            if (field.isKnown() && !Glob.isPattern(field.chars())) {
                items.add(field);
                continue;
            }
            List<Text> scripts = new PathnameExpansion(interpreter.pass(), context, state).scriptsMatching(field);
            items.addAll(scripts);
            for (String which : scripts.isEmpty() ? ITEMS : List.<String>of()) {
                Hole item = Hole.derived(which + field.show(), field.holes());
                items.add(Text.of((field.isKnown() ? Hole.varying(item.name()) : item).asItem(), field.span()));
            }
        }
        return items;
    }

    private void iterate(Node.For loop, List<Text> items, PathState state, List<PathState> done) {
        Frontier paths = new Frontier(interpreter.pass(), context, state);
        boolean counts = items.stream().allMatch(each -> Numbers.isInteger(each.chars()));
        Set<String> named = items.size() > 2 * EXACT_ROUNDS ? numbersIn(loop) : Set.of();
        for (int i = 0; i < items.size() && !paths.running().isEmpty(); i++) {
            List<PathState> before = paths.running();
            int discoveries = interpreter.pass().discoveries();
            ExecutionContext inner =
                    context.inRound(Math.min(i, 1)).with(Mark.REPEATED, counts || context.has(Mark.REPEATED));
            Text item = items.get(i);
            paths.advance(path -> round(loop, item, path, inner));
            int last = items.size() - EXACT_ROUNDS;
            // Once only the counter changes between rounds, skip ahead to the next round that may differ.
            if (i >= EXACT_ROUNDS
                    && i < last
                    && discoveries == interpreter.pass().discoveries()
                    && alike(before, paths.running(), loop.variable())
                    && items.subList(i, last + 1).stream().allMatch(each -> Numbers.isInteger(each.chars()))
                    && !hasRareBranch(loop, item, paths.running(), inner)) {
                while (i < last && !named.contains(items.get(i + 1).chars())) {
                    i++;
                }
            }
        }
        for (PathState end : paths.finish()) {
            routeByJump(List.of(end), done, done);
        }
    }

    /**
     * Returns the numbers written in the loop's body. Their rounds may differ from the rest, as in {@code [ $i = 7 ] &&
     * exit 0}.
     */
    private static Set<String> numbersIn(Node.For loop) {
        return Set.copyOf(List.of(loop.bodySpan().text().split("\\D+", -1)));
    }

    private List<PathState> round(Node.For loop, Text item, PathState before, ExecutionContext inner) {
        return PathStates.map(
                interpreter.exec(loop.body(), before.with(before.variables().with(loop.variable(), item)), inner),
                after -> after.jump().equals(new PathState.Jump(PathState.Jump.Kind.CONTINUE, 1))
                        ? after.with(PathState.Jump.NONE)
                        : after);
    }

    /** Whether some other number would lead to a program that the rounds so far have not run, as in {@code [ $i = 7 ] && reload}. */
    private boolean hasRareBranch(Node.For loop, Text item, List<PathState> paths, ExecutionContext inner) {
        Text any = Text.of(Hole.named(loop.variable()), item.span());
        return paths.stream()
                .filter(path -> path.failure() == null)
                .anyMatch(path -> interpreter
                        .pass()
                        .findsMore(trial ->
                                new LoopCommands(new Interpreter(trial), context).round(loop, any, path, inner)));
    }

    private static boolean alike(List<PathState> before, List<PathState> after, String counter) {
        for (int i = 0; i < after.size(); i++) {
            if (before.size() != after.size()
                    || !before.get(i)
                            .variables()
                            .hasSameValuesExcept(counter, after.get(i).variables())) {
                return false;
            }
        }
        return true;
    }

    /** Sorts the paths at the end of a round into those that go round again and those that leave the loop. */
    private static void routeByJump(List<PathState> states, List<PathState> again, List<PathState> done) {
        for (PathState state : states) {
            PathState.Jump jump = state.jump();
            if (jump.loops() > 1) {
                done.add(state.with(new PathState.Jump(jump.kind(), jump.loops() - 1)));
            } else if (jump.kind() == PathState.Jump.Kind.NONE || jump.kind() == PathState.Jump.Kind.CONTINUE) {
                again.add(state.with(PathState.Jump.NONE));
            } else {
                done.add(jump.kind() == PathState.Jump.Kind.BREAK ? state.with(PathState.Jump.NONE) : state);
            }
        }
    }
}
