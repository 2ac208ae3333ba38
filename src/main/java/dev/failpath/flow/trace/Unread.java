package dev.failpath.flow.trace;

import dev.failpath.secret.Secrets;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;

/**
 * A part of a step's work that could not be followed.
 *
 * @param reason completes "This script was not checked in full: ..."
 */
public record Unread(Span at, String reason, String help) {
    public static Unread pastLimit(Limit limit, Span at) {
        return new Unread(at, limit.reason(), limit.help());
    }

    /** For a script whose whole text is one hole. */
    public static Unread unknownScript(Text script, Span at) {
        return Limit.in(script).map(limit -> pastLimit(limit, at)).orElse(unknownText(at));
    }

    static Unread unknownText(Span at) {
        return new Unread(
                at,
                "its text is not known before the apply",
                "If it comes from a variable, give that a value with `--var` or `--var-file`.");
    }

    public static Unread notFound(Text path, Span at) {
        Hole only = path.from(path.chars().lastIndexOf('/') + 1).onlyHole();
        return only != null
                ? (only.isItem() ? unknownItems(at) : unknownText(at))
                : new Unread(
                        at,
                        "`" + Secrets.BUILT_IN.forMessage(path) + "` was not found in the project",
                        "Check the path: a relative one starts in the root module, and `path.module` in this one.");
    }

    public static Unread notShell(String program, Span at) {
        return new Unread(
                at,
                "it is for " + PosixPaths.baseName(program) + ", and only sh and bash are read",
                "Check its error handling by other means.");
    }

    /** For a script that has no path in the project and starts itself again, as with {@code exec bash "$0"}. */
    public static Unread runsItself(Span at) {
        return new Unread(
                at,
                "it starts itself again through `$0`, and that second run is not followed",
                "If it does so to get bash, start it with `#!/bin/bash` instead.");
    }

    public static Unread unknownItems(Span at) {
        return new Unread(
                at,
                "a loop in it runs commands that are not known before it runs",
                "Loop over a pattern in a folder of the project, as in `for f in scripts/*.sh`.");
    }

    public static Unread tooManyFailures(Span at, int limit) {
        return new Unread(
                at,
                "it goes on past more than the limit of " + limit + " failures that each leave another state",
                "Let it stop at a failure, or split it into smaller scripts.");
    }

    public static Unread tooDeep(Span at, int limit) {
        return new Unread(
                at,
                "scripts or functions call each other deeper than the limit of " + limit + " levels",
                "See whether one of them runs itself.");
    }
}
