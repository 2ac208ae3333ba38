package dev.failpath.check.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.failpath.hcl.Hcl;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes a baseline: JSON, sorted, with one entry on each line so that it merges well. */
public final class BaselineFile {
    private static final int VERSION = 1;
    private static final JsonFactory JSON = new JsonFactory();

    /** An entry as it is written, before it is checked. */
    private record WrittenEntry(int line, Map<String, String> strings) {}

    private BaselineFile() {}

    /** Throws {@link UsageException} for a faulty file, which the message calls by {@code name}. */
    public static Baseline read(Path path, String name) {
        try {
            SourceFile file = new SourceFile(path, new String(Files.readAllBytes(path), UTF_8));
            if (Hcl.isWideEncoded(file)) {
                throw new UsageException("the baseline " + name + " is not valid UTF-8; save it as UTF-8");
            }
            try (JsonParser parser = JSON.createParser(file.text())) {
                return read(parser, name);
            }
        } catch (JsonProcessingException broken) {
            int line = broken.getLocation() == null ? 1 : broken.getLocation().getLineNr();
            throw invalidJson(name, line);
        } catch (IOException unreadable) {
            throw new UsageException("cannot read the baseline " + name + ": " + AtomicFiles.reasonOf(unreadable)
                    + "; --write-baseline makes one");
        }
    }

    /** The version is judged before the entries, wherever it is written, since a later version may have other entries. */
    private static Baseline read(JsonParser parser, String name) throws IOException {
        if (parser.nextToken() == null) {
            throw invalidJson(name, 1);
        }
        int start = lineOf(parser);
        boolean hasVersion = false;
        List<WrittenEntry> entries = null;
        if (parser.isExpectedStartObjectToken()) {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (key.equals("version")) {
                    hasVersion = true;
                    if (!value.isNumeric() || !parser.getText().equals(String.valueOf(VERSION))) {
                        throw refusal(
                                name,
                                lineOf(parser),
                                "This failpath reads version " + VERSION + ". A later one needs a later failpath.");
                    }
                } else if (key.equals("entries") && value == JsonToken.START_ARRAY) {
                    entries = entriesIn(parser);
                }
                parser.skipChildren();
            }
        }
        if (parser.skipChildren().nextToken() != null) {
            throw invalidJson(name, lineOf(parser));
        }
        if (!hasVersion || entries == null) {
            throw lacks(name, start, hasVersion ? "entries" : "version");
        }
        return new Baseline(entries.stream()
                .map(entry -> new FindingIdentity(
                        string(entry, "file", name),
                        string(entry, "rule", name),
                        string(entry, "address", name),
                        string(entry, "text", name)))
                .toList());
    }

    private static List<WrittenEntry> entriesIn(JsonParser parser) throws IOException {
        List<WrittenEntry> entries = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            WrittenEntry entry = new WrittenEntry(lineOf(parser), new HashMap<>());
            if (parser.isExpectedStartObjectToken()) {
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    if (parser.nextToken() == JsonToken.VALUE_STRING) {
                        entry.strings().putIfAbsent(key, parser.getText());
                    }
                    parser.skipChildren();
                }
            }
            parser.skipChildren();
            entries.add(entry);
        }
        return entries;
    }

    private static int lineOf(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }

    private static String string(WrittenEntry entry, String key, String name) {
        String value = entry.strings().get(key);
        if (value == null) {
            throw lacks(name, entry.line(), key);
        }
        return value;
    }

    private static UsageException lacks(String name, int line, String key) {
        return refusal(name, line, "This has no valid `" + key + "`. Is it a baseline of failpath?");
    }

    private static UsageException invalidJson(String name, int line) {
        return refusal(
                name, line, "This is not valid JSON. Look for a merge conflict, or a missing comma, quote or bracket.");
    }

    private static UsageException refusal(String name, int line, String reason) {
        return new UsageException("the baseline " + name + ":" + line + ": " + reason);
    }

    public static String textOf(Baseline baseline) throws IOException {
        Separators separators =
                Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators.withArrayEmptySeparator("\n  "))
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines));
            json.writeStartObject();
            json.writeNumberField("version", VERSION);
            json.writeArrayFieldStart("entries");
            for (FindingIdentity entry : baseline.entries().stream().sorted().toList()) {
                json.writeRawValue(onOneLine(entry, separators));
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        return text + "\n";
    }

    private static String onOneLine(FindingIdentity entry, Separators separators) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators.withObjectEntrySpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance));
            json.writeStartObject();
            json.writeStringField("file", entry.file());
            json.writeStringField("rule", entry.rule());
            json.writeStringField("address", entry.address());
            json.writeStringField("text", entry.textDigest());
            json.writeEndObject();
        }
        return text.toString();
    }
}
