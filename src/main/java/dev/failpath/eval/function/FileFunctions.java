package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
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
            case "basename" -> args.computed(PosixPaths.baseName(args.string(0)));
            case "dirname" -> args.computed(PosixPaths.folderOf(args.string(0)));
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
}
