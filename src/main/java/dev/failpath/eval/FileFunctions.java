package dev.failpath.eval;

import dev.failpath.source.Hole;
import dev.failpath.source.Paths;
import dev.failpath.source.Text;
import org.jspecify.annotations.Nullable;

/** Functions on files and their paths. The scope decides which files may be read. */
final class FileFunctions {
    private FileFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "file" -> new Value.Str(read(in));
            case "fileexists" -> Value.of(in.evaluator().scope().files().exists(path(in)));
            case "templatefile" -> in.evaluator().renderTemplate(read(in), in.get(1));
            case "templatestring" -> in.evaluator().renderTemplate(in.knownText(0), in.get(1));
            case "abspath" -> absolute(in);
            case "basename" -> in.computed(Paths.baseName(in.string(0)));
            case "dirname" -> in.computed(Paths.folderOf(in.string(0)));
            default -> null;
        };
    }

    private static Text read(Arguments in) {
        return Text.written(in.evaluator().scope().files().read(path(in)).whole());
    }

    private static String path(Arguments in) {
        String path = Paths.fromStart(in.text(0).show());
        if (path.contains("${") || path.startsWith("~")) {
            throw EvalException.notKnown();
        }
        return path;
    }

    private static Value absolute(Arguments in) {
        Text path = in.text(0);
        return new Value.Str(
                Paths.isAbsolute(path.show())
                        ? path
                        : Text.of(Hole.named(Paths.START), in.span())
                                .plus(Text.of("/", in.span()))
                                .plus(path));
    }
}
