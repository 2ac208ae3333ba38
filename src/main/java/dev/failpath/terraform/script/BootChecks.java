package dev.failpath.terraform.script;

import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.WrittenFile;
import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.CommandTable;
import dev.failpath.command.Glob;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ArgumentLists;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDefect;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootArgument;
import dev.failpath.terraform.config.BootSite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the commands of a boot script that are sure to fail, or to keep later ones from running. */
record BootChecks(BootSite site, BootVariants variants, Trace trace, FailurePolicy policy, CommandTable commands) {
    List<HostDefect> defects(boolean isRepeated) {
        List<HostDefect> defects = new ArrayList<>();
        Set<Span> early = variants.scripts(isRepeated).stream()
                .filter(script -> script.stage() == BootScript.Stage.EARLY)
                .map(script -> script.text().spanOf(0, 0))
                .collect(Collectors.toSet());
        for (Hazard.FileRun run : trace.hazards(Hazard.FileRun.class)) {
            List<WrittenFile> entries = run.paths().stream()
                    .flatMap(path -> variants.filesAt(path).stream())
                    .toList();
            String name = "`" + Secrets.BUILT_IN.forMessage(run.written()) + "`";
            boolean isListed = !entries.isEmpty() && run.presence() != Hazard.Presence.WRITTEN;
            if (isListed && early.contains(run.location().script())) {
                if (run.presence() != Hazard.Presence.FOUND) {
                    defects.add(failing(
                            run,
                            name + " is run before `write_files` has written it",
                            "Run it from `runcmd`. To run it on every boot, write it to `/var/lib/cloud/scripts/per-boot`.",
                            "At the first boot, the file is not there yet"));
                }
            } else if (run.needsExecuteBit()
                    && (isListed
                            ? entries.stream().noneMatch(WrittenFile::mayBeExecutable)
                            : run.presence() == Hazard.Presence.WRITTEN && entries.isEmpty())
                    && !mayGetExecuteBit(run)) {
                defects.add(failing(
                        run,
                        name + " is written without an execute bit, so it cannot be run",
                        isListed
                                ? "Give its entry of `write_files` the `permissions` \"0755\"."
                                : "Put `chmod +x` on it before it is run.",
                        "The shell answers \"Permission denied\", even to root"));
            }
        }
        Note quoting =
                new Note(site.name(), "cloud-init quotes each word of a list, so the command never does its work");
        variants.scripts(isRepeated).stream()
                .flatMap(script -> script.items().stream())
                .flatMap(item -> ArgumentLists.defectOf(item.words(), commands, quoting).stream())
                .distinct()
                .forEach(defects::add);
        if (!isRepeated) {
            workAfterReboot().ifPresent(defects::add);
        }
        return defects;
    }

    /** The order of the commands is not followed, and an unknown program that names the file may change its mode too. */
    private boolean mayGetExecuteBit(Hazard.FileRun run) {
        return !trace.unread().stream()
                        .allMatch(part -> part.at().equals(run.location().span()))
                || variants.commands()
                        .filter(command -> command.behaviour().has(Trait.SETS_PERMISSIONS)
                                || command.behaviour().effect() == Behaviour.Effect.UNKNOWN
                                || command.behaviour().runs() != null
                                || command.behaviour().inner() != null)
                        .filter(command -> !command.span().equals(run.location().span()))
                        .anyMatch(command ->
                                command.words().stream().skip(1).anyMatch(word -> mayName(command, word, run.paths())));
    }

    private static boolean mayName(Invocation command, Text word, List<String> paths) {
        if (!word.isKnown() && !command.behaviour().has(Trait.SETS_PERMISSIONS)) {
            return false;
        }
        String pattern = command.pathOf(word).name().replaceAll("\\$\\{(?!HOME})[^}]*}", "*");
        return paths.stream().anyMatch(path -> Glob.matches(pattern, path) || Glob.matches(pattern + "/*", path));
    }

    private HostDefect failing(Hazard.FileRun run, String message, String help, String effect) {
        Span at = run.location().span();
        boolean isLoud = trace.failures().stream()
                .anyMatch(failure -> failure.command().span().equals(at) && failure.alwaysFailsScript());
        return new HostDefect(
                at,
                message,
                help,
                run.isConditional() ? policy.terms().ofLostWork() : Consequence.REJECTED,
                List.of(new Note(at, effect), isLoud ? policy.afterFailure() : policy.afterFalseSuccess()));
    }

    /** A reboot behind a test may be meant for another path than the commands after it. */
    private Optional<HostDefect> workAfterReboot() {
        Set<Span> statements = trace.scripts().stream()
                .flatMap(script -> script.syntax().statements().stream())
                .collect(Collectors.toSet());
        Invocation reboot = trace.commands().stream()
                .filter(command -> command.behaviour().has(Trait.REBOOTS)
                        && !command.usage().remote()
                        && !command.usage().background()
                        && !command.usage().inTrap()
                        && statements.contains(command.span())
                        && !trace.statusUses().guarded().contains(command.span()))
                .findFirst()
                .orElse(null);
        if (reboot == null) {
            return Optional.empty();
        }
        return trace.commands().stream()
                .dropWhile(command -> !command.equals(reboot))
                .filter(command -> command.script().equals(reboot.script())
                        && command.span().file().equals(reboot.span().file())
                        && command.span().start() > reboot.span().end())
                .filter(command -> command.behaviour().matters() && !command.hardlyFails())
                .findFirst()
                .map(later -> new HostDefect(
                        reboot.span(),
                        "`" + reboot.label() + "` ends this script, so `" + later.label()
                                + "` after it is cut short or never runs",
                        site.argument().runner() == BootArgument.Runner.CLOUD_INIT
                                ? "Make it the last command, or leave it to cloud-init's `power_state`."
                                : "Make it the last command, with a delay in which the script can end: `shutdown -r +1`.",
                        policy.terms().ofLostWork(),
                        List.of(
                                new Note(
                                        reboot.span(),
                                        "The machine goes down, and the script is not run again when it is back"),
                                new Note(later.span(), "This work stays undone"))));
    }
}
