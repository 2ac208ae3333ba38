package dev.failpath.secret;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds which characters of one file are secret, and masks them. */
final class FileSecrets {
    private static final Pattern ENV_FILE = Pattern.compile(".*\\.env|\\.env\\..*");

    /**
     * Matches a line without its leading {@code name =}, as group 1. It serves files of values that are not HCL or do
     * not parse.
     */
    private static final Pattern VALUE_LINE =
            Pattern.compile("(?m)^(?:export +)?(?:[A-Za-z_][\\w-]{0,62}+[ \\t]*+=(?![=\\r\\n]))?(.*)");

    private static final Pattern PRIVATE_KEY =
            Pattern.compile("PRIVATE KEY(?: BLOCK)?-----((?:[^-]++|-(?!----)){0,200}+)-----END");
    private static final Pattern SENSITIVE_CALL = Pattern.compile("\\bsensitive\\((.*)");
    private static final Pattern DEFAULT_LINE = Pattern.compile("default\"?[ \\t]*[=:](.*)");
    private static final Pattern CONTINUES = Pattern.compile("\\\\(\",?)?[ \\t]*$");

    private final SourceFile file;
    private final Mask secret = new Mask();

    /**
     * The values of a variable file, and text in Base64. A message may name them, but no excerpt shows them, since they
     * may be declared sensitive elsewhere, or hold a secret.
     */
    private final Mask unquotable = new Mask();

    private final Map<Line, Mask> credentials = new ConcurrentHashMap<>();

    private record Line(CommandTable commands, Span span) {}

    private FileSecrets(SourceFile file) {
        this.file = file;
    }

    private void search() {
        String name = String.valueOf(file.path().getFileName());
        boolean isHcl = name.matches("(?s).*\\.(tf|tofu|tfvars|pkr|pkrvars|hcl)(\\.json)?");
        Body body = isHcl ? parse(file) : null;
        NamedValues.addTo(secret, file, body == null ? null : HclSecrets.addTo(secret, body));
        if (file.text().contains("PRIVATE KEY")) {
            addMatches(PRIVATE_KEY, secret);
        }
        EncodedTexts.addTo(unquotable, file.text());
        if (ENV_FILE.matcher(name).matches()) {
            addMatches(VALUE_LINE, secret);
        } else if (isHcl && (name.contains(".tfvars") || name.contains(".pkrvars."))) {
            if (body == null) {
                addMatches(VALUE_LINE, unquotable);
            } else {
                addAllButNames(body);
            }
        } else if (isHcl && (body == null || name.endsWith(".json"))) {
            addMatches(SENSITIVE_CALL, secret);
        }
        if (isHcl && body == null) {
            addMatches(DEFAULT_LINE, secret);
            // Where a value ends is not known in a file that does not parse.
            IntStream.rangeClosed(1, file.lineOf(file.text().length()))
                    .mapToObj(file::lineSpan)
                    .forEach(secret::extendThrough);
        }
    }

    static FileSecrets of(SourceFile file) {
        return file.parsed(FileSecrets.class, unsearched -> {
            FileSecrets secrets = new FileSecrets(unsearched);
            secrets.search();
            return secrets;
        });
    }

    /**
     * Returns the file's body, or null if it does not parse. For native syntax, the cached tree is shared with the
     * module loader.
     */
    private static @Nullable Body parse(SourceFile file) {
        try {
            return file.path().toString().endsWith(".json")
                    ? Hcl.parseFile(file, BlockShape.CONSTANTS)
                    : file.parsed(Body.class, unparsed -> Hcl.parseFile(unparsed, BlockShape.CONSTANTS));
        } catch (SyntaxException broken) {
            return null;
        }
    }

    private void addMatches(Pattern pattern, Mask mask) {
        pattern.matcher(file.text()).results().forEach(found -> mask.add(found.start(1), found.end(1)));
    }

    /**
     * Hides all of a variable file but the names from excerpts. Comments are hidden too, since one may hold an old
     * value.
     */
    private void addAllButNames(Body body) {
        int from = 0;
        for (Attribute attribute : body.attributes()) {
            unquotable.add(from, attribute.nameSpan().start());
            from = attribute.value().span().start();
        }
        unquotable.add(from, file.text().length());
    }

    boolean isSecret(Span span, CommandTable commands) {
        return secret.touches(span.start(), span.end())
                || linesOf(span).stream()
                        .anyMatch(line -> credentialsIn(line, commands).touches(span.start(), span.end()));
    }

    /** Returns the text of a span with stars for all that an excerpt may not show. */
    String masked(Span span, CommandTable commands) {
        char[] text = span.text().toCharArray();
        secret.apply(text, span.start());
        unquotable.apply(text, span.start());
        linesOf(span).forEach(line -> credentialsIn(line, commands).apply(text, span.start()));
        return new String(text);
    }

    private Mask credentialsIn(Span line, CommandTable commands) {
        return credentials.computeIfAbsent(new Line(commands, line), unused -> Credentials.in(line, commands));
    }

    /** Returns the lines that a span touches. Lines that a backslash joins count as one line. */
    private List<Span> linesOf(Span span) {
        List<Span> lines = new ArrayList<>();
        int first = span.line();
        while (first > 1 && continues(first - 1)) {
            first--;
        }
        for (int last = first; first <= span.endLine(); first = ++last) {
            while (last < file.lineOf(file.text().length()) && continues(last)) {
                last++;
            }
            lines.add(file.lineSpan(first).through(file.lineSpan(last)));
        }
        return lines;
    }

    private boolean continues(int line) {
        Span span = file.lineSpan(line);
        return CONTINUES
                .matcher(file.text())
                .region(Math.max(span.start(), span.end() - 16), span.end())
                .find();
    }
}
