package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions on files and their paths. The scope decides which files may be read. */
final class FileFunctions {
    private FileFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "file" -> new Value.Str(read(args));
            case "fileexists" -> Value.of(args.context().files().exists(path(args)));
            case "fileset" -> FileSet.of(path(args), args);
            case "templatefile" -> args.context().renderTemplate(read(args), variables(args));
            case "templatestring" -> args.context().renderTemplate(args.knownText(0), variables(args));
            case "abspath" -> absolute(args);
            case "pathexpand" -> expanded(args);
            case "basename" -> baseName(args);
            case "dirname" -> folder(args);
            default -> null;
        };
    }

    private static Text read(FunctionArguments args) {
        return Text.written(open(args).whole());
    }

    static SourceFile open(FunctionArguments args) {
        return args.context().files().read(path(args));
    }

    private static Value variables(FunctionArguments args) {
        FunctionArguments.require(!Values.isPrimitive(args.get(1)) && !(args.get(1) instanceof Value.Seq));
        return args.get(1);
    }

    private static String path(FunctionArguments args) {
        String path = PosixPaths.stripWorkingFolder(args.text(0).show());
        if (path.contains("${") || path.startsWith("~")) {
            throw EvalException.notKnown();
        }
        return path;
    }

    private static Value absolute(FunctionArguments args) {
        Text path = args.text(0);
        return new Value.Str(
                PosixPaths.isAbsolute(path.show())
                        ? path
                        : Text.of(Hole.named(PosixPaths.WORKING_FOLDER), args.span())
                                .plus(Text.of("/", args.span()))
                                .plus(path));
    }

    /** The home folder is a hole, since it depends on who applies. */
    private static Value expanded(FunctionArguments args) {
        Text path = args.assumes() ? args.text(0) : args.knownText(0);
        if (!path.chars().startsWith("~")) {
            return new Value.Str(path);
        }
        if (!path.chars().equals("~") && !path.chars().startsWith("~/")) {
            throw EvalException.notKnown();
        }
        return new Value.Str(Text.of(Hole.named("HOME"), args.span()).plus(path.from(1)));
    }

    private static Value baseName(FunctionArguments args) {
        Text path = args.text(0);
        if (path.isKnown() || !args.assumes()) {
            return args.computed(PosixPaths.baseName(args.string(0)));
        }
        if (!endsInName(path)) {
            throw EvalException.notKnown();
        }
        return new Value.Str(path.from(path.chars().lastIndexOf('/') + 1));
    }

    private static Value folder(FunctionArguments args) {
        Text path = args.text(0);
        if (path.isKnown() || !args.assumes()) {
            return args.computed(PosixPaths.folderOf(args.string(0)));
        }
        if (endsInName(path)) {
            int slash = path.chars().lastIndexOf('/');
            return slash < 0 ? args.computed(".") : new Value.Str(path.slice(0, Math.max(1, slash)));
        }
        // The folder above `abspath(path.root)` has no known name, but this path leads to it.
        if (!PosixPaths.stripWorkingFolder(path.show()).contains("${")) {
            return new Value.Str(path.plus(Text.of("/..", args.span())));
        }
        throw EvalException.notKnown();
    }

    /**
     * Whether the last segment of a path with holes is taken to be a file's name, as in <code>out/${var.env}.sh</code>.
     * A hole at the start of a path with no slash may well hold the folder too.
     */
    private static boolean endsInName(Text path) {
        int slash = path.chars().lastIndexOf('/');
        String last = path.chars().substring(slash + 1);
        return !last.isEmpty()
                && !last.equals(".")
                && !last.equals("..")
                && (slash >= 0 || last.charAt(0) != Text.HOLE);
    }

    static Optional<UnknownCause> whyNoFile(String function, Value path, ScopeFiles files) {
        String shown = path instanceof Value.Str string
                ? PosixPaths.stripWorkingFolder(string.text().show())
                : "${";
        if (shown.contains("${")) {
            return UnknownCause.firstIn(Values.holes(List.of(path)));
        }
        try {
            files.read(shown);
            return Optional.empty();
        } catch (EvalException missing) {
            return Optional.of(new UnknownCause(UnknownCause.Kind.MISSING_FILE, function));
        }
    }
}
