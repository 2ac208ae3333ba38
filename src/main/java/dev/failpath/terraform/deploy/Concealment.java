package dev.failpath.terraform.deploy;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Shell;
import dev.failpath.shell.Word;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.provision.Phase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of a plan or a state out of the scripts of one phase, once they have decided the conditions of the
 * configuration. Any of them may be a secret, and what the interpreter never sees, no report can print.
 *
 * <p>A value may have passed through any function, so this lists what is safe and turns all else into holes: text as a
 * file has it, and what the same phase comes to without the plan.
 */
final class Concealment {

    private static final Pattern WRITTEN_OUT = Pattern.compile("\\\\.\\w*|\\$\\$\\{?|%%\\{?|(\\$\\{)?path\\.\\w+}?");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.]+)}");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.:/@+-]+");
    private static final Pattern COMPARISON = Pattern.compile("==?|!=|-(eq|ne|lt|le|gt|ge)");
    private static final Set<String> TESTS = Set.of("test", "[");

    private final Set<String> plainValues = new HashSet<>(List.of("true", "false"));
    private final Set<Known> known = new HashSet<>();
    private final Set<String> knownHoles = new HashSet<>();
    private final List<ScriptFiles> knownFiles = new ArrayList<>();
    private final Map<String, String> holeNames = new HashMap<>();
    private final Set<String> takenNames = new HashSet<>();

    private record Known(Span origin, String chars) {}

    /** Lets a script open files, such as a generated one, through the same concealment. */
    private final class ConcealedFiles implements ScriptFiles {
        private final ScriptFiles files;

        ConcealedFiles(ScriptFiles files) {
            this.files = files;
        }

        @Override
        public @Nullable Text open(String path) {
            Text contents = files.open(path);
            if (contents == null) {
                return null;
            }
            knownFiles.stream()
                    .map(each -> each.open(path))
                    .filter(Objects::nonNull)
                    .forEach(Concealment.this::allow);
            return concealScript(contents);
        }

        @Override
        public List<String> list(String folder) {
            Set<String> names = knownFiles.stream()
                    .flatMap(each -> each.list(folder).stream())
                    .collect(Collectors.toSet());
            return files.list(folder).stream().filter(names::contains).toList();
        }
    }

    /**
     * @param fromFiles the phase as the files alone give it
     * @param address the instance, whose keys are printed anyway
     */
    Concealment(Phase fromFiles, ObjectAddress address) {
        Stream.concat(address.calls().stream(), Stream.of(address))
                .forEach(step -> plainValues.add(ObjectAddress.nameOf(step.key())));
        for (MachineAction action :
                fromFiles.actions().values().stream().flatMap(List::stream).toList()) {
            mapTexts(action, this::allow, this::allow, files -> {
                knownFiles.add(files);
                return files;
            });
        }
    }

    Map<Provisioner, List<MachineAction>> conceal(Phase phase) {
        Map<Provisioner, List<MachineAction>> actions = new LinkedHashMap<>();
        phase.actions()
                .forEach((provisioner, own) -> actions.put(
                        provisioner,
                        own.stream()
                                .map(action -> mapTexts(
                                        action,
                                        this::concealScript,
                                        text -> conceal(text, Set.of()),
                                        ConcealedFiles::new))
                                .toList()));
        return actions;
    }

    private static MachineAction mapTexts(
            MachineAction action,
            UnaryOperator<Text> changeScript,
            UnaryOperator<Text> change,
            UnaryOperator<ScriptFiles> files) {
        if (action instanceof MachineAction.Upload upload) {
            return new MachineAction.Upload(change.apply(upload.path()));
        }
        if (!(action instanceof MachineAction.Run run)) {
            return action;
        }
        Launch launch = run.launch();
        Launch.Program program = launch.program() instanceof Launch.Command command
                ? new Launch.Command(command.words().stream().map(changeScript).toList())
                : new Launch.Executable(changeScript.apply(((Launch.Executable) launch.program()).contents()));
        Map<String, Text> environment = new TreeMap<>(launch.environment());
        environment.replaceAll((name, value) -> change.apply(value));
        return new MachineAction.Run(new Launch(
                program, environment, change.apply(launch.folder()), files.apply(launch.files()), launch.at()));
    }

    private Text allow(Text text) {
        text.pieces().forEach(piece -> known.add(new Known(piece.origin(), piece.chars())));
        text.holes().forEach(hole -> knownHoles.add(hole.name()));
        return text;
    }

    private Text concealScript(Text script) {
        return conceal(script, onlyCompared(script));
    }

    /** Turns each piece that is not safe into a hole, except those whose index is in {@code kept}. */
    private Text conceal(Text text, Set<Integer> kept) {
        List<Text> pieces = new ArrayList<>();
        for (Text piece : text.pieces()) {
            if (!piece.isKnown()) {
                pieces.add(piece.mapHoles(this::conceal));
            } else if (isSafe(piece) || kept.contains(pieces.size())) {
                pieces.add(piece);
            } else {
                pieces.add(piece.withHoles(any -> true, this::holeFor));
            }
        }
        return Text.concat(pieces, text.origin());
    }

    private boolean isSafe(Text piece) {
        String written = piece.origin().text();
        return piece.chars().isBlank()
                || written.equals(piece.chars())
                || plainValues.contains(piece.chars())
                || known.contains(new Known(piece.origin(), piece.chars()))
                || WRITTEN_OUT.matcher(written).matches();
    }

    /**
     * Returns the indexes of the values that the shell only compares, as in {@code [ "${var.env}" = prod ]}. They decide a
     * branch, and no message names them. The script is parsed, since {@code mkdir test -n ${var.env}} looks the same.
     */
    private Set<Integer> onlyCompared(Text script) {
        Map<String, Integer> candidates = new HashMap<>();
        List<Text> pieces = new ArrayList<>();
        for (Text piece : script.pieces()) {
            String name = "piece " + pieces.size();
            boolean isStored = piece.isKnown() && !isSafe(piece);
            if (isStored && PLAIN_WORD.matcher(piece.chars()).matches()) {
                candidates.put(name, pieces.size());
            }
            pieces.add(isStored ? piece.withHoles(any -> true, any -> Hole.named(name)) : piece);
        }
        return candidates.isEmpty()
                ? Set.of()
                : operandsIn(Text.concat(pieces, script.origin())).stream()
                        .flatMap(operand -> Nodes.partsOf(operand).stream())
                        .flatMap(part -> part instanceof Word.Hole hole
                                ? hole.text().holes().stream()
                                : part instanceof Word.Literal literal
                                        ? literal.text().holes().stream()
                                        : Stream.empty())
                        .flatMap(hole -> Stream.ofNullable(candidates.get(hole.name())))
                        .collect(Collectors.toSet());
    }

    /** Returns the subjects of {@code case} and the words that tests compare; none if a function takes the place of a test. */
    private static List<Word> operandsIn(Text script) {
        List<Node> nodes = new ArrayList<>();
        try {
            Nodes.visit(Shell.parse(script).commands(), nodes::add);
        } catch (SyntaxException notShell) {
            return List.of();
        }
        return nodes.stream()
                        .anyMatch(node ->
                                node instanceof Node.FunctionDefinition function && TESTS.contains(function.name()))
                ? List.of()
                : nodes.stream().flatMap(Concealment::operandsOf).toList();
    }

    private static Stream<Word> operandsOf(Node node) {
        if (node instanceof Node.Case choice) {
            return Stream.of(choice.subject());
        }
        List<Word> words = node instanceof Node.Comparison comparison
                ? comparison.words()
                : node instanceof Node.Simple simple && TESTS.contains(plainAt(simple.words(), 0))
                        ? simple.words()
                        : List.of();
        return IntStream.range(0, words.size())
                .filter(i -> Set.of("-n", "-z").contains(plainAt(words, i - 1))
                        || COMPARISON.matcher(plainAt(words, i - 1)).matches()
                        || COMPARISON.matcher(plainAt(words, i + 1)).matches())
                .mapToObj(words::get);
    }

    private static String plainAt(List<Word> words, int index) {
        return index < 0 || index >= words.size()
                ? ""
                : Objects.requireNonNullElse(words.get(index).plain(), "");
    }

    /** The name of a hole may hold a value too: {@code aws_instance.web[var.name].id}. */
    private Hole conceal(Hole hole) {
        return knownHoles.contains(hole.name()) || hole.origin() instanceof RemoteMachine
                ? hole
                : new Hole(
                        nameFor("${" + hole.name() + "}", ""),
                        hole.origin(),
                        hole.sensitive(),
                        hole.varies(),
                        hole.marks());
    }

    /** Returns one hole for each value, named after the reference that has first brought it: {@code var.dir}. */
    private Hole holeFor(Text piece) {
        // An outer reference may stand for more than this value: `${local.dir}`, where `dir = "d-${var.name}"`.
        List<Span> splices = piece.splices();
        Matcher reference = REFERENCE.matcher(
                splices.isEmpty() ? "" : splices.get(splices.size() - 1).text());
        return Hole.named(nameFor(piece.chars(), reference.matches() ? reference.group(1) : ""));
    }

    private String nameFor(String value, String reference) {
        return holeNames.computeIfAbsent(
                value,
                unused -> !reference.isEmpty() && takenNames.add(reference)
                        ? reference
                        : "stored value " + holeNames.size());
    }
}
