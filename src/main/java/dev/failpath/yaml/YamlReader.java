package dev.failpath.yaml;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses YAML text, which may have holes. Tags never instantiate Java objects. */
public final class YamlReader {
    private static final int LONGEST = 2_000_000;
    private static final int DEEPEST = 100;
    private static final int MOST_NODES = 200_000;

    /** The tag that YAML gives a node on which none is written. */
    private static final Tag UNTAGGED = new Tag("?");

    private final Text text;

    /** Maps the parser's offsets, in code points, to the UTF-16 offsets of spans. Null if the two are the same. */
    private final int @Nullable [] offsets;

    /**
     * Caches converted scalars. An alias is the same node as its anchor, so a long scalar is aligned with its source
     * only once.
     */
    private final IdentityHashMap<ScalarNode, RawYaml> scalars = new IdentityHashMap<>();

    private int nodes;

    private YamlReader(Text text) {
        this.text = text;
        this.offsets = text.chars().codePointCount(0, text.length()) == text.length()
                ? null
                : IntStream.rangeClosed(0, text.length())
                        .filter(at -> at == text.length()
                                || !Character.isLowSurrogate(text.chars().charAt(at)))
                        .toArray();
    }

    /** Parses all documents of a text. Throws {@link SyntaxException} at the first syntax error, or beyond a limit. */
    public static List<Yaml> documentsOf(Text text) {
        YamlReader reader = readerOf(text);
        return reader.documents(new Resolver(), node -> reader.convert(node, 0));
    }

    /** Like {@link #documentsOf}, but no scalar is given a type and no mapping is merged. */
    public static List<RawYaml> rawDocumentsOf(Text text) {
        YamlReader reader = readerOf(text);
        Resolver untagged = new Resolver() {
            @Override
            public Tag resolve(NodeId kind, String value, boolean implicit) {
                return UNTAGGED;
            }
        };
        return reader.documents(untagged, node -> reader.raw(node, 0));
    }

    private static YamlReader readerOf(Text text) {
        if (text.chars().indexOf('\0') >= 0) {
            throw new SyntaxException(FileProblem.unread(
                    Span.ofFile(text.span().file().path()),
                    "is not valid UTF-8; save it as UTF-8",
                    "Other encodings are not read."));
        }
        if (text.length() > LONGEST) {
            throw new SyntaxException(FileProblem.unread(
                    text.spanOf(0, 0),
                    "is longer than the limit of " + LONGEST + " characters of YAML",
                    "Make it smaller."));
        }
        return new YamlReader(text);
    }

    private <T> List<T> documents(Resolver resolver, Function<Node, T> convert) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(DEEPEST);
        options.setTagInspector(tag -> true);
        List<T> documents = new ArrayList<>();
        StreamReader stream = new StreamReader(new StringReader(text.chars()));
        try {
            Composer composer = new Composer(new ParserImpl(stream, options), resolver, options);
            while (composer.checkNode()) {
                documents.add(convert.apply(composer.getNode()));
            }
        } catch (MarkedYAMLException broken) {
            throw explain(broken);
        } catch (ReaderException unprintable) {
            int at = Math.max(0, text.chars().indexOf(unprintable.getCodePoint()));
            throw new SyntaxException(text.spanOf(at, at + 1), "YAML allows no control character", "Remove it.");
        } catch (YAMLException tooDeep) {
            throw tooDeep();
        } catch (NumberFormatException noCharacter) {
            // SnakeYAML lets this out for an escape whose digits are missing or overflow an int. It has read `\` and
            // the letter.
            int digits = offsetOf(stream.getMark());
            throw new SyntaxException(
                    text.spanOf(digits - 2, digits),
                    "This escape names no character",
                    "Write `\\\\` for a backslash, or put the text between single quotes.");
        }
        return documents;
    }

    private void count(int depth) {
        if (depth > DEEPEST) {
            throw tooDeep();
        }
        if (++nodes > MOST_NODES) {
            throw pastLimit("has more than the limit of " + MOST_NODES + " YAML nodes, with its aliases expanded");
        }
    }

    private RawYaml raw(Node node, int depth) {
        count(depth);
        String tag = node.getTag().equals(UNTAGGED) ? "" : node.getTag().getValue();
        if (node instanceof ScalarNode scalar) {
            boolean isQuoted = scalar.getScalarStyle() == ScalarStyle.SINGLE_QUOTED
                    || scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED;
            return scalars.computeIfAbsent(
                    scalar,
                    unused -> new RawYaml.Scalar(
                            ScalarText.of(
                                    scalar.getValue(),
                                    text.slice(offsetOf(node.getStartMark()), offsetOf(node.getEndMark()))),
                            isQuoted,
                            tag));
        }
        if (node instanceof SequenceNode sequence) {
            return new RawYaml.Sequence(
                    sequence.getValue().stream()
                            .map(item -> raw(item, depth + 1))
                            .toList(),
                    tag);
        }
        return new RawYaml.Mapping(
                ((MappingNode) node)
                        .getValue().stream()
                                .map(pair -> new RawYaml.Pair(
                                        raw(pair.getKeyNode(), depth + 1), raw(pair.getValueNode(), depth + 1)))
                                .toList(),
                tag);
    }

    private Yaml convert(Node node, int depth) {
        count(depth);
        int start = offsetOf(node.getStartMark());
        if (node instanceof ScalarNode scalar) {
            int end = offsetOf(node.getEndMark());
            return node.getTag().equals(Tag.NULL)
                    ? new Yaml.Absent(text.spanOf(start, start))
                    : new Yaml.Scalar(
                            named(scalar.getValue(), start, end),
                            text.spanOf(start, end),
                            () -> ScalarText.of(scalar.getValue(), text.slice(start, end)));
        }
        if (node instanceof SequenceNode sequence) {
            return new Yaml.Sequence(
                    sequence.getValue().stream()
                            .map(item -> convert(item, depth + 1))
                            .toList(),
                    text.spanOf(start, start));
        }
        Map<String, Yaml.Entry> members = new LinkedHashMap<>();
        for (NodeTuple pair : ((MappingNode) node).getValue()) {
            Yaml key = convert(pair.getKeyNode(), depth + 1);
            Yaml value = convert(pair.getValueNode(), depth + 1);
            if (pair.getKeyNode().getTag().equals(Tag.MERGE)) {
                (value instanceof Yaml.Sequence ? value.items() : List.of(value))
                        .forEach(merged -> merged.entries().forEach(members::putIfAbsent));
            } else {
                members.put(key.text(), new Yaml.Entry(key.span(), value));
            }
        }
        return new Yaml.Mapping(members, text.spanOf(start, start));
    }

    private int offsetOf(Mark mark) {
        return offsets == null ? mark.getIndex() : offsets[mark.getIndex()];
    }

    private String named(String value, int start, int end) {
        if (text.isKnown() || value.indexOf(Text.HOLE) < 0) {
            return value;
        }
        Iterator<Hole> holes = text.slice(start, end).holes().iterator();
        StringBuilder shown = new StringBuilder();
        value.chars()
                .forEach(c -> shown.append(
                        c == Text.HOLE && holes.hasNext()
                                ? "${" + holes.next().name() + "}"
                                : String.valueOf((char) c)));
        return shown.toString();
    }

    private SyntaxException explain(MarkedYAMLException broken) {
        String problem = String.valueOf(broken.getProblem());
        // The place where a quote, bracket or key was left open helps more than the end of the file.
        boolean isOpen = broken.getContextMark() != null
                && (problem.contains("stream end")
                        || problem.contains("end of stream")
                        || problem.contains("expected ':'"));
        int at = Math.min(
                offsetOf(isOpen ? broken.getContextMark() : broken.getProblemMark()),
                Math.max(0, text.chars().stripTrailing().length() - 1));
        Span place = text.spanOf(at, Math.min(text.length(), at + 1));
        if (problem.contains("(TAB)")) {
            return new SyntaxException(place, "YAML cannot be indented with a tab", "Indent with spaces.");
        }
        if (problem.contains("undefined alias")) {
            return new SyntaxException(
                    place,
                    "This alias has no anchor before it",
                    "Define it with `&name`, or put a value that starts with `*` in quotes.");
        }
        if (isOpen) {
            return problem.contains("expected ':'")
                    ? new SyntaxException(
                            place,
                            "This key has no colon after it",
                            "Write `key: value`, with a space after the colon.")
                    : new SyntaxException(place, "This quote or bracket is never closed", "Close it.");
        }
        return new SyntaxException(
                place,
                "The YAML cannot go on like this",
                "Check the indentation, and put a value that holds `: ` or starts with a symbol in quotes.");
    }

    private SyntaxException tooDeep() {
        return pastLimit("nests YAML deeper than the limit of " + DEEPEST + " levels");
    }

    private SyntaxException pastLimit(String reason) {
        return new SyntaxException(FileProblem.unread(text.spanOf(0, 0), reason, "Make it smaller."));
    }
}
