package dev.failpath.terraform.deploy;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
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
    private static final int LONGEST_CONTEXT = 200;
    private static final Pattern WRITTEN_OUT = Pattern.compile("\\\\.\\w*|\\$\\$\\{?|%%\\{?|(\\$\\{)?path\\.\\w+}?");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.]+)}");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.:/@+-]+");
    private static final String COMPARISON = "(==?|!=|-eq|-ne|-lt|-le|-gt|-ge)";
    private static final String TEST = "(^|[\\s;&|(])(\\[\\[?|test) +(! +)?";

    /** What stands before an operand that is only compared, and before and after the first of two such operands. */
    private static final Pattern BEFORE_OPERAND =
            Pattern.compile("(" + TEST + "(-[nz]|[^\\s;&|]+ +" + COMPARISON + ")|(^|[\\s;&|(])case) +[\"']?\\z");

    private static final Pattern BEFORE_FIRST_OPERAND = Pattern.compile(TEST + "[\"']?\\z");
    private static final Pattern AFTER_FIRST_OPERAND = Pattern.compile("[\"']? +" + COMPARISON + " ");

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
            return conceal(contents);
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
            mapTexts(action, this::allow, files -> {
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
                                .map(action -> mapTexts(action, this::conceal, ConcealedFiles::new))
                                .toList()));
        return actions;
    }

    private static MachineAction mapTexts(
            MachineAction action, UnaryOperator<Text> change, UnaryOperator<ScriptFiles> files) {
        if (action instanceof MachineAction.Upload upload) {
            return new MachineAction.Upload(change.apply(upload.path()));
        }
        if (!(action instanceof MachineAction.Run run)) {
            return action;
        }
        Launch launch = run.launch();
        Launch.Program program = launch.program() instanceof Launch.Command command
                ? new Launch.Command(command.words().stream().map(change).toList())
                : new Launch.Executable(change.apply(((Launch.Executable) launch.program()).contents()));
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

    private Text conceal(Text text) {
        List<Text> pieces = new ArrayList<>();
        int offset = 0;
        for (Text piece : text.pieces()) {
            if (!piece.isKnown()) {
                pieces.add(piece.mapHoles(this::conceal));
            } else if (isSafe(piece) || isOnlyCompared(text.chars(), offset, offset + piece.length())) {
                pieces.add(piece);
            } else {
                pieces.add(piece.withHoles(any -> true, this::holeFor));
            }
            offset += piece.length();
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

    /** A value that the shell only compares decides a branch, and no message names it: {@code [ "${var.env}" = prod ]}. */
    private static boolean isOnlyCompared(String script, int start, int end) {
        String before = script.substring(Math.max(0, start - LONGEST_CONTEXT), start);
        return PLAIN_WORD.matcher(script).region(start, end).matches()
                && (BEFORE_OPERAND.matcher(before).find()
                        || (BEFORE_FIRST_OPERAND.matcher(before).find()
                                && AFTER_FIRST_OPERAND
                                        .matcher(script)
                                        .region(end, script.length())
                                        .lookingAt()));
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
        Matcher reference = REFERENCE.matcher(
                piece.splices().isEmpty() ? "" : piece.splices().get(0).text());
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
