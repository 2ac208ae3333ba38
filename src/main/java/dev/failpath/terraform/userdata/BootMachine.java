package dev.failpath.terraform.userdata;

import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.UserData;
import dev.failpath.cloudinit.WrittenFile;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A machine as its boot scripts find it: they run as root, with no terminal, and can read what {@code write_files} wrote. */
public record BootMachine(Map<String, WrittenFile> files) implements RemoteMachine, ScriptFiles {
    private static final String ON_MACHINE = "it is on the machine only";

    /** Returns what starts each script of the user data that passes the test. */
    public static List<MachineAction> actionsOf(UserData data, Predicate<BootScript> wanted, Span at) {
        return data.scripts().stream()
                .filter(wanted)
                .<MachineAction>map(script -> {
                    BootMachine machine =
                            new BootMachine(script.stage() == BootScript.Stage.EARLY ? Map.of() : data.files());
                    Text folder = Text.of(Hole.named("HOME").withOrigin(machine), at);
                    return new MachineAction.Run(
                            new Launch(new Launch.Executable(script.text()), Map.of(), folder, machine, at));
                })
                .toList();
    }

    @Override
    public boolean hasTerminal() {
        return false;
    }

    @Override
    public @Nullable Text open(String path) {
        WrittenFile file = files.get(path);
        return file == null ? null : file.content();
    }

    @Override
    public Unread explain(List<String> paths, Text written, Span at) {
        return paths.stream().anyMatch(files::containsKey)
                ? new Unread(
                        at,
                        "`write_files` writes `" + Secrets.BUILT_IN.forMessage(written)
                                + "` with a text that is not known",
                        "Keep the text in the project, and pass it with `file` or `templatefile`.")
                : new Unread(at, ON_MACHINE, "");
    }

    /** Whether the part is a program of the image, or one that was downloaded, and so no script of the project. */
    public static boolean isForeignProgram(Unread part) {
        return part.reason().equals(ON_MACHINE);
    }
}
