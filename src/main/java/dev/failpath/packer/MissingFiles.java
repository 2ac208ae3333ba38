package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.consequence.Consequence;
import dev.failpath.host.HostDefect;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Lazy;
import dev.failpath.source.Note;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that the files which a step takes from the project are there, and that {@code shell-local} can run them. */
final class MissingFiles {
    private static final int DEEPEST_SEARCH = 6;

    /** The files that may wrap {@code packer build}, and make its inputs first. */
    private static final Pattern WRAPPER = Pattern.compile(
            "(?i)(gnu)?makefile.*|\\.?justfile|taskfile.*|rakefile|jenkinsfile|.*\\.(mk|sh|ps1|py|tf|ya?ml)");

    private final TemplateFolder templates;
    private final LocalFiles files;
    private final CommandTable commands;
    private final Supplier<Set<String>> mentioned = new Lazy<>(this::wordsOfWrappers);
    private final Supplier<Map<String, List<String>>> projectFiles = new Lazy<>(this::filesByName);

    MissingFiles(TemplateFolder templates, LocalFiles files, CommandTable commands) {
        this.templates = templates;
        this.files = files;
        this.commands = commands;
    }

    /** With {@code followsLocalWork}, an earlier step may have made any file. */
    List<HostDefect> of(Step step, Arguments arguments, boolean followsLocalWork) {
        List<Text> paths = step.kind() != Step.Kind.FILE
                ? arguments.paths("script", "scripts")
                : arguments.mayBeTrue("generated") || !List.of("", "upload").contains(arguments.chars("direction"))
                        ? List.of()
                        : arguments.paths("source", "sources");
        List<HostDefect> defects = new ArrayList<>();
        for (Text written : paths) {
            String path = LocalFiles.pathOf(written);
            List<Path> places = files.placesOf(path);
            Optional<Path> found = places.stream()
                    .flatMap(place -> files.tree().locate(place).stream())
                    .findFirst();
            if (places.isEmpty() || followsLocalWork || commands.isDeclared(written.chars())) {
                continue;
            }
            String name = "`" + Secrets.BUILT_IN.forMessage(written) + "`";
            if (found.isEmpty() && isSureToBeMissing(written, path, places)) {
                defects.add(StepDefects.refused(
                        written.span(),
                        name + " is not in the project, and nothing is seen to make it",
                        "Correct the path, or add " + name
                                + ". If it is made before the build, list it in `.gitignore`."));
            } else if (found.isPresent()
                    && step.isLocal()
                    && arguments.texts("execute_command").isEmpty()
                    && arguments.texts("only_on").isEmpty()
                    && files.tree().lacksExecuteBit(found.get())
                    && !mayBePrepared(path)) {
                defects.add(new HostDefect(
                        written.span(),
                        name + " has no execute bit in git, so it cannot be run",
                        "Run `chmod +x` and `git add --chmod=+x` on the file.",
                        Consequence.REJECTED,
                        List.of(
                                new Note(
                                        written.span(),
                                        "`shell-local` runs the file where it is, and the system refuses"),
                                new StepPolicy(step, arguments).afterFailure())));
            }
        }
        return defects;
    }

    private boolean isSureToBeMissing(Text written, String path, List<Path> places) {
        String name = PosixPaths.baseName(path);
        boolean startsAtTemplate = written.origin().text().equals("path.root");
        return !mayBePrepared(path)
                && places.stream().noneMatch(place -> files.tree().isLeftOutOfGit(place) || isBehindLink(place))
                && files.list(PosixPaths.folderOf(path)).stream().noneMatch(sibling -> sibling.startsWith(name + "."))
                && written.pieces().stream().noneMatch(piece -> templates.isInputValue(piece.origin()))
                // Packer may be started in any folder, and the path then leads elsewhere.
                && (startsAtTemplate
                        || projectFiles.get().getOrDefault(name, List.of()).stream()
                                .noneMatch(file -> ("/" + file).endsWith("/" + path.replace("../", ""))));
    }

    /** A Makefile may name the file, or make it by a pattern such as {@code %.sh}. */
    private boolean mayBePrepared(String path) {
        String name = PosixPaths.baseName(path);
        return mentioned.get().contains(name)
                || mentioned.get().contains("%" + name.substring(Math.max(0, name.lastIndexOf('.'))));
    }

    /** A link that leads out of the project cannot be followed, but its target may be there. */
    private boolean isBehindLink(Path place) {
        return Stream.iterate(
                        place,
                        each -> each != null && each.startsWith(files.tree().root()),
                        Path::getParent)
                .anyMatch(each -> files.tree().locate(each).isEmpty()
                        && entriesOf(each.resolveSibling("")).contains(each));
    }

    /** The words of the wrappers in the template's folder and above it, of the CI workflows, and of the folder's own local steps. */
    private Set<String> wordsOfWrappers() {
        Stream<String> wrappers = Stream.concat(
                        files.folders().stream(), Stream.of(files.tree().root().resolve(".github/workflows")))
                .flatMap(folder -> entriesOf(folder).stream())
                .filter(file ->
                        WRAPPER.matcher(String.valueOf(file.getFileName())).matches())
                .flatMap(file -> files.tree().find(file).stream())
                .map(SourceFile::text);
        Stream<String> localSteps = templates.builds().stream()
                .flatMap(build -> build.body().blocks().stream())
                .filter(block -> block.labels().contains("shell-local"))
                .flatMap(block -> Stream.of("inline", "command")
                        .flatMap(name -> Stream.ofNullable(block.body().value(name))))
                .map(script -> script.span().text());
        return Stream.concat(wrappers, localSteps)
                .flatMap(Pattern.compile("[^\\w.%+@-]+")::splitAsStream)
                .collect(Collectors.toSet());
    }

    /** The project's files and folders, by their last name. */
    private Map<String, List<String>> filesByName() {
        try {
            return files.tree().filesUnder(files.tree().root(), DEEPEST_SEARCH).stream()
                    .flatMap(file -> Stream.iterate(file, each -> !each.equals("."), PosixPaths::folderOf))
                    .distinct()
                    .collect(Collectors.groupingBy(PosixPaths::baseName));
        } catch (UnreadableException tooMany) {
            return Map.of();
        }
    }

    private List<Path> entriesOf(Path folder) {
        try {
            return files.tree().list(folder);
        } catch (UnreadableException noFolder) {
            return List.of();
        }
    }
}
