package dev.failpath.check.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.failpath.check.Check;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Json;
import dev.failpath.project.Project;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A baseline on disk: JSON, sorted, with one entry on each line. */
public final class BaselineFile {
    private static final int VERSION = 1;

    private BaselineFile() {}

    /** The one that the command line or else the configuration names. */
    public static Baseline of(Project project, Check.CheckOptions wishes) {
        Path path = wishes.baseline() != null
                ? wishes.workingFolder().resolve(wishes.baseline())
                : project.configuration().baseline();
        if (path == null
                || (wishes.isNew()
                        && (!Files.isRegularFile(path) || path.toFile().length() == 0))) {
            return Baseline.EMPTY;
        }
        if (wishes.baseline() == null
                && Files.exists(path)
                && project.tree().locate(path).filter(Files::isRegularFile).isEmpty()) {
            throw new UsageException("the configuration's baseline is no file inside the project");
        }
        return read(
                path,
                Objects.toString(
                        wishes.baseline(),
                        wishes.workingFolder().relativize(path).toString()));
    }

    /** Throws {@link UsageException}, which calls the file by the name. */
    private static Baseline read(Path path, String name) {
        try {
            SourceFile file = new SourceFile(path, new String(Files.readAllBytes(path), UTF_8));
            if (Hcl.isWideEncoded(file)) {
                throw new UsageException("the baseline " + name + " is not valid UTF-8; save it as UTF-8");
            }
            Expr root = Json.parse(Text.written(file.whole()));
            Expr version = member(root, "version");
            if (!version.span().text().equals(String.valueOf(VERSION))) {
                throw new SyntaxException(
                        version.span(),
                        "This failpath reads version " + VERSION,
                        "A later one needs a later failpath.");
            }
            if (!(member(root, "entries") instanceof Expr.Tuple entries)) {
                throw lacks(root, "entries");
            }
            return new Baseline(entries.items().stream()
                    .map(entry -> new FindingIdentity(
                            string(entry, "file"),
                            string(entry, "rule"),
                            string(entry, "address"),
                            string(entry, "text")))
                    .toList());
        } catch (IOException unreadable) {
            throw new UsageException("cannot read the baseline " + name + ": " + AtomicFiles.reasonOf(unreadable)
                    + "; --write-baseline makes one");
        } catch (SyntaxException broken) {
            throw new UsageException("the baseline " + name + ":"
                    + broken.problem().span().line() + ": " + broken.problem().message() + ". "
                    + broken.problem().help());
        }
    }

    public static String textOf(Baseline baseline) {
        return baseline.entries().stream()
                .sorted()
                .map(entry -> "\n    {\"file\": %s, \"rule\": %s, \"address\": %s, \"text\": %s}"
                        .formatted(
                                quoted(entry.file()),
                                quoted(entry.rule()),
                                quoted(entry.address()),
                                quoted(entry.text())))
                .collect(Collectors.joining(",", "{\n  \"version\": " + VERSION + ",\n  \"entries\": [", "\n  ]\n}\n"));
    }

    private static String quoted(String text) {
        return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
    }

    private static Expr member(Expr object, String key) {
        List<Expr.Entry> entries = object instanceof Expr.ObjectLiteral literal ? literal.entries() : List.of();
        return entries.stream()
                .filter(entry -> entry.key() instanceof Expr.StringLiteral name
                        && name.text().chars().equals(key))
                .findFirst()
                .orElseThrow(() -> lacks(object, key))
                .value();
    }

    private static String string(Expr object, String key) {
        if (member(object, key) instanceof Expr.StringLiteral string) {
            return string.text().chars();
        }
        throw lacks(object, key);
    }

    private static SyntaxException lacks(Expr object, String key) {
        return new SyntaxException(object.span(), "This has no valid `" + key + "`", "Is it a baseline of failpath?");
    }
}
