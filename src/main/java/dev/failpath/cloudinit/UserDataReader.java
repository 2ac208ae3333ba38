package dev.failpath.cloudinit;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Shell;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out what cloud-init does with the parts of user data. */
public final class UserDataReader {
    private static final String SCRIPT_FOLDERS = "/var/lib/cloud/scripts/";
    private static final Pattern JINJA_VALUE = Pattern.compile("\\{\\{[^{}\\n]*+}}");

    private final CommandTable commands;
    private final List<BootDefect> defects = new ArrayList<>();
    private final List<Unread> unread = new ArrayList<>();
    private final CloudConfig config = new CloudConfig(defects::add, unread::add);
    private final List<BootScript> boothooks = new ArrayList<>();

    /** cloud-init saves each script under its name, and runs the folders, and the files of each, in this order. */
    private final Map<ScriptFile, BootScript> scripts =
            new TreeMap<>(Comparator.comparing(ScriptFile::folder).thenComparing(ScriptFile::name));

    private enum Folder {
        PER_ONCE,
        PER_BOOT,
        PER_INSTANCE,
        USER
    }

    private record ScriptFile(Folder folder, String name) {}

    private UserDataReader(CommandTable commands) {
        this.commands = commands;
    }

    /** The command table tells a script without a header from a text for another reader. */
    public static UserData read(List<Part> parts, CommandTable commands) {
        // A part in PowerShell shows that the machine runs Windows, where the items of `runcmd` are no shell either.
        Optional<Text> forWindows = parts.stream()
                .map(Part::content)
                .filter(UntypedText::isForWindows)
                .findFirst();
        if (forWindows.isPresent()) {
            return UntypedText.explain(forWindows.get(), commands);
        }
        UserDataReader reader = new UserDataReader(commands);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            String byPosition = "part-" + String.valueOf(1001 + i).substring(1);
            reader.add(
                    part,
                    part.fileName().isEmpty() ? byPosition : part.fileName().replace("" + Text.HOLE, byPosition));
        }
        return reader.result();
    }

    private void add(Part part, String name) {
        Text content = part.content();
        Text bare = content.stripLeading().stripTrailing();
        if (bare.isEmpty()) {
            return;
        }
        Span start = UntypedText.firstLineOf(bare);
        if (bare.onlyHole() != null || Limit.in(content).isPresent()) {
            unread.add(Unread.unknownScript(bare, start));
            return;
        }
        if (Shell.isUtf16(content)) {
            unread.add(new Unread(start, "it is saved as UTF-16", "Save it as UTF-8, without a byte order mark."));
            return;
        }
        ContentType type = ContentType.of(part);
        if (content.chars().startsWith("\uFEFF#") && type != ContentType.CLOUD_CONFIG) {
            addProblems(UntypedText.ignored(
                    start,
                    "A byte order mark stands before this header, so nothing below it runs",
                    "Save the file as UTF-8 without a byte order mark."));
            return;
        }
        switch (type) {
            case CLOUD_CONFIG -> config.add(part);
            case BOOTHOOK -> addBoothook(content);
            case SCRIPT -> addScript(content, new ScriptFile(Folder.USER, name));
            case SCRIPT_PER_BOOT -> addScript(content, new ScriptFile(Folder.PER_BOOT, name));
            case SCRIPT_PER_INSTANCE -> addScript(content, new ScriptFile(Folder.PER_INSTANCE, name));
            case SCRIPT_PER_ONCE -> addScript(content, new ScriptFile(Folder.PER_ONCE, name));
            case JINJA -> addJinja(part, name);
            case UNTYPED -> addProblems(UntypedText.explain(content, commands));
            case INCLUDE, INCLUDE_ONCE ->
                unread.add(new Unread(
                        start,
                        "it is downloaded when the machine boots",
                        "Keep the text in the project, and pass it with `file`."));
            case PART_HANDLER -> unread.add(Unread.notShell("Python", start));
            case ARCHIVE, JSON_PATCH ->
                unread.add(new Unread(
                        start,
                        "its type `" + type.mimeType() + "` is not read",
                        "Write it as the parts of a MIME archive, as `cloudinit_config` does."));
            case OTHER -> {
                if (part.mimeType().toLowerCase(Locale.ROOT).startsWith("multipart/")) {
                    unread.add(new Unread(
                            start,
                            "the parts of its MIME archive were not found",
                            "Start each part with a line that holds only `--` and the boundary."));
                }
            }
        }
    }

    private void addProblems(UserData read) {
        defects.addAll(read.defects());
        unread.addAll(read.unread());
    }

    /** cloud-init removes the header's line. Recent releases give the rest to {@code /bin/sh} if it has no {@code #!}. */
    private void addBoothook(Text content) {
        Text text = Shell.withUnixLineEnds(content).stripLeading();
        Text script = ContentType.ofStart(text.chars()) == ContentType.BOOTHOOK
                ? afterFirstLine(text).stripLeading()
                : text;
        boothooks.add(new BootScript(BootScript.Stage.EARLY, script));
    }

    private void addScript(Text content, ScriptFile file) {
        Text bare = content.stripLeading();
        Span start = UntypedText.firstLineOf(bare);
        Optional<String> format =
                bare.chars().startsWith("#!") ? Optional.empty() : UntypedText.foreignFormatOf(content);
        if (format.isPresent() || bare.chars().charAt(0) == Text.HOLE) {
            unread.add(format.map(name -> Unread.notShell(name, start))
                    .orElseGet(() -> Unread.unknownScript(bare.slice(0, 1), start)));
        } else if (!content.chars().startsWith("#!")) {
            boolean isIndented = bare.chars().startsWith("#!");
            defects.add(new BootDefect(
                    start,
                    isIndented
                            ? "Whitespace stands before `#!`, so this script never runs"
                            : "This script does not start with `#!`, so it never runs",
                    isIndented
                            ? "Remove the blanks and empty lines before it. In a heredoc, `<<-` removes only the indent that all lines share."
                            : "Make `#!/bin/bash` its first line.",
                    "cloud-init saves the script, and Linux refuses to execute it",
                    true));
        } else if (scripts.put(file, new BootScript(stageOf(file.folder()), Shell.withUnixLineEnds(content))) != null) {
            defects.add(new BootDefect(
                    start,
                    "This part has the file name of an earlier one, whose script therefore never runs",
                    "Give each part a file name of its own.",
                    "cloud-init saves both scripts to one file, and runs only the later",
                    false));
        }
    }

    private static BootScript.Stage stageOf(Folder folder) {
        return folder == Folder.PER_BOOT ? BootScript.Stage.EVERY_BOOT : BootScript.Stage.ONCE;
    }

    /** A value such as <code>{{ v1.region }}</code> is a hole. Statements may leave out or repeat lines, and are not read. */
    private void addJinja(Part part, String name) {
        Text content = part.content().stripLeading();
        Text template = ContentType.ofStart(content.chars()) == ContentType.JINJA ? afterFirstLine(content) : content;
        if (template.chars().contains("{%") || ContentType.ofStart(template.chars()) == ContentType.JINJA) {
            unread.add(Unread.notShell("Jinja", UntypedText.firstLineOf(content)));
            return;
        }
        List<Text> pieces = new ArrayList<>();
        int copied = 0;
        for (Matcher value = JINJA_VALUE.matcher(template.chars()); value.find(); copied = value.end()) {
            pieces.add(template.slice(copied, value.start()));
            pieces.add(Text.of(
                    Hole.named(value.group().replaceAll("[^\\w.]", "")), template.spanOf(value.start(), value.end())));
        }
        pieces.add(template.from(copied));
        add(part.with(Text.concat(pieces, template.origin()), ""), name);
    }

    private static Text afterFirstLine(Text text) {
        int end = text.chars().indexOf('\n');
        return text.from(end < 0 ? text.length() : end + 1);
    }

    /** cloud-init runs the files in folders such as {@code /var/lib/cloud/scripts/per-boot}, if they are executable. */
    private void addIfInScriptFolder(String path, WrittenFile file) {
        for (Folder folder : List.of(Folder.PER_ONCE, Folder.PER_BOOT, Folder.PER_INSTANCE)) {
            if (!PosixPaths.folderOf(path)
                    .equals(SCRIPT_FOLDERS
                            + folder.name().toLowerCase(Locale.ROOT).replace('_', '-'))) {
                continue;
            }
            if (!file.mayBeExecutable()) {
                defects.add(new BootDefect(
                        file.path().span(),
                        "This script is written without an execute bit, so it never runs",
                        "Give its entry `permissions: \"0755\"`.",
                        "cloud-init runs only the executable files of that folder",
                        false));
            } else if (file.content() != null) {
                scripts.put(
                        new ScriptFile(folder, PosixPaths.baseName(path)),
                        new BootScript(stageOf(folder), file.content()));
            }
        }
    }

    private UserData result() {
        Map<String, WrittenFile> files = config.files();
        files.forEach(this::addIfInScriptFolder);
        List<BootScript> all = new ArrayList<>(boothooks);
        all.addAll(config.script(CloudConfig.BOOTCMD, BootScript.Stage.EARLY));
        config.script(CloudConfig.RUNCMD, BootScript.Stage.ONCE)
                .forEach(script -> scripts.put(new ScriptFile(Folder.USER, CloudConfig.RUNCMD), script));
        all.addAll(scripts.values());
        return new UserData(all, files, defects, unread, config.systemTraits());
    }
}
