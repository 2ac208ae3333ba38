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

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "file" -> new Value.Str(read(in));
            case "fileexists" -> Value.of(in.context().files().exists(path(in)));
            case "fileset" -> FileSet.of(path(in), in);
            case "templatefile" -> in.context().renderTemplate(read(in), variables(in));
            case "templatestring" -> in.context().renderTemplate(in.knownText(0), variables(in));
            case "abspath" -> absolute(in);
            case "basename" -> in.computed(PosixPaths.baseName(in.string(0)));
            case "dirname" -> in.computed(PosixPaths.folderOf(in.string(0)));
            default -> null;
        };
    }

    private static Text read(Arguments in) {
        return Text.written(open(in).whole());
    }

    static SourceFile open(Arguments in) {
        return in.context().files().read(path(in));
    }

    private static Value variables(Arguments in) {
        Arguments.require(!Values.isPrimitive(in.get(1)) && !(in.get(1) instanceof Value.Seq));
        return in.get(1);
    }

    private static String path(Arguments in) {
        String path = PosixPaths.fromStart(in.text(0).show());
        if (path.contains("${") || path.startsWith("~")) {
            throw EvalException.notKnown();
        }
        return path;
    }

    private static Value absolute(Arguments in) {
        Text path = in.text(0);
        return new Value.Str(
                PosixPaths.isAbsolute(path.show())
                        ? path
                        : Text.of(Hole.named(PosixPaths.START), in.span())
                                .plus(Text.of("/", in.span()))
                                .plus(path));
    }
}
