package dev.failpath.command;

import dev.failpath.source.Bundled;
import dev.failpath.source.Paths;
import dev.failpath.source.Text;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** The tables in {@code rules/commands}. An entry is parsed when a script first uses it, to keep the start short. */
public final class CommandTable {
    static final List<String> FAMILIES = List.of(
            "archives",
            "cloud",
            "containers",
            "databases",
            "files",
            "git",
            "kubernetes",
            "network",
            "packages",
            "security",
            "system",
            "text",
            "wrappers");

    /** With one of these alone, any program only describes itself. */
    private static final Set<String> SELF_DESCRIPTION = Set.of("--version", "--help");

    private static final CommandTable BUILT_IN = new CommandTable();

    private final Map<String, String> sources = new HashMap<>();
    private final Map<String, Entry> parsed = new ConcurrentHashMap<>();

    private CommandTable() {
        for (String family : FAMILIES) {
            index(Bundled.read("rules/commands/" + family + ".yaml"));
        }
    }

    public static CommandTable builtIn() {
        return BUILT_IN;
    }

    /** An entry starts at each line that begins with neither a blank nor a comment. */
    private void index(String yaml) {
        int end = yaml.length();
        for (int start = end; start > 0; ) {
            start = yaml.lastIndexOf('\n', start - 2) + 1;
            if (" #\n".indexOf(yaml.charAt(start)) < 0) {
                String entry = yaml.substring(start, end);
                for (String name : entry.substring(0, entry.indexOf(':')).split(",", -1)) {
                    sources.put(name.strip().replace("\"", ""), entry);
                }
                end = start;
            }
        }
    }

    public boolean knows(Text program) {
        return sources.containsKey(Paths.baseName(program.chars()));
    }

    /** The words are the program and its arguments; the input is its standard input, where that is known. */
    public Behaviour describe(List<Text> words, @Nullable Text input) {
        String program = Paths.baseName(words.get(0).chars());
        String source = sources.get(program);
        if (words.size() == 2 && SELF_DESCRIPTION.contains(words.get(1).chars())) {
            return Behaviour.reading(program);
        }
        if (source == null) {
            return Behaviour.unknown(Paths.baseName(words.get(0).show()));
        }
        return parsed.computeIfAbsent(source, CommandTable::parse).describe(program, words, input);
    }

    private static Entry parse(String source) {
        LoaderOptions options = new LoaderOptions();
        ParserImpl parser = new ParserImpl(new StreamReader(new StringReader(source)), options);
        MappingNode named = (MappingNode) new Composer(parser, new Resolver(), options).getSingleNode();
        List<Clause> cases = new ArrayList<>();
        return new Entry(clause(named.getValue().get(0).getValueNode(), cases), cases);
    }

    private static Clause clause(Node mapping, List<Clause> cases) {
        Map<String, String> keys = new HashMap<>();
        for (NodeTuple pair : ((MappingNode) mapping).getValue()) {
            if (pair.getValueNode() instanceof SequenceNode list) {
                list.getValue().forEach(item -> cases.add(clause(item, cases)));
            } else {
                keys.put(((ScalarNode) pair.getKeyNode()).getValue(), ((ScalarNode) pair.getValueNode()).getValue());
            }
        }
        return new Clause(keys);
    }
}
