package dev.failpath.terraform.latent;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.provision.StepArguments;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds what only root may do, in a step that logs in as another user. That user may have been given the right, so it is only likely to fail. */
record PlainUserChecks(StepArguments arguments, ModuleCommands commands) {
    void check(ProvisionerHost host, Consumer<LatentFailure> report) {
        String user = host.provisioner().type().equals(Provisioner.LOCAL_EXEC) ? null : plainUserOf(host);
        if (user == null) {
            return;
        }
        for (StepArguments.Evaluated destination : arguments.of(host, "destination")) {
            if (belongsToRoot(destination.text(), ScriptFiles.fromHome(destination.text()), host)) {
                report.accept(new LatentFailure(
                        host,
                        destination.written(),
                        user + " may not write " + LatentFailure.quoted(destination.text()),
                        "Upload it to `/tmp`, and put it in place with `sudo install` in a `remote-exec`.",
                        false,
                        List.of()));
            }
        }
        // A script that was not read in full may start itself again under sudo.
        for (Invocation command : host.trace().unread().isEmpty() ? host.trace().commands() : List.<Invocation>of()) {
            if (!command.process().hasSwitchedUser()
                    && !command.usage().remote()
                    && !command.usage().tested()
                    && !host.trace().statusUses().guarded().contains(command.span())) {
                Optional<ObjectUse> write = command.behaviour().objectUses().stream()
                        .filter(use -> use.namesPath()
                                && use.kind() != ObjectKind.OfPath.LOCATION
                                && (use.verb().makes() || use.verb() == ObjectUse.Verb.EDITS)
                                && use.verb() != ObjectUse.Verb.PREPARES)
                        .filter(use -> command.behaviour().matters()
                                && command.behaviour().has(Trait.EXACT)
                                && belongsToRoot(
                                        use.name(), command.objectOf(use).name(), host))
                        .findFirst();
                if (write.isPresent() || command.behaviour().has(Trait.NEEDS_ROOT)) {

                    report.accept(new LatentFailure(
                            host,
                            command.span(),
                            user
                                    + write.map(use -> " may not write " + LatentFailure.quoted(use.name()))
                                            .orElse(" may not run `" + command.label() + "` without `sudo`"),
                            command.isRedirection()
                                    ? "The shell opens the file before any `sudo`, so pipe the text into `sudo tee`, with `-a` to append."
                                    : "Put `sudo` before it.",
                            false,
                            command.location().callers()));
                }
            }
        }
    }

    /** {@code /root} counts as a home folder in a clean path, so the path as written is tested too. */
    private boolean belongsToRoot(Text written, String path, ProvisionerHost host) {
        return (Conventions.belongsToRoot(path)
                        || (written.chars().startsWith("/root/") && Conventions.belongsToRoot(written.chars())))
                && !commands.maySetPermissionsOf(List.of(PosixPaths.folderOf(path), path))
                && !commands.followsForeignStep(host);
    }

    /** Returns the user as a message names it, or null unless it is known, and not root, at every place of the module. */
    private @Nullable String plainUserOf(ProvisionerHost host) {
        List<Text> users = arguments.ofConnection(host, "user").stream()
                .map(StepArguments.Evaluated::text)
                .toList();
        return users.isEmpty()
                        || users.stream()
                                .anyMatch(user -> !user.isKnown()
                                        || user.isEmpty()
                                        || user.chars().equals("root"))
                ? null
                : "The user " + LatentFailure.quoted(users.get(0));
    }
}
