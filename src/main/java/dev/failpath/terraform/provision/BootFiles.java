package dev.failpath.terraform.provision;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.hcl.Body;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.yaml.RawYaml;
import dev.failpath.yaml.YamlReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that cloud-init's {@code write_files} puts on machines when they first boot. */
final class BootFiles implements MachineFiles.Upload {
    private final ModuleScope scope;
    private final Supplier<List<DependencyGraph.Node>> machines;
    private final Map<Reading, Map<String, Text>> files = new HashMap<>();

    /**
     * The user data is read once with its unknown conditions true, and once with them false. They are mostly about other
     * things, and would multiply the variants of every script that runs on the machine.
     */
    private record Reading(DependencyGraph.Node machine, Assumption assumption) {}

    /** The machines are those that a resource is or depends on, nearest first. The scope is that of its module. */
    BootFiles(ModuleScope scope, Supplier<List<DependencyGraph.Node>> machines) {
        this.scope = scope;
        this.machines = machines;
    }

    /** The file at a path, from the nearest machine that has it and that the connection may lead to. */
    @Nullable
    Text open(String path, Supplier<ConnectionTarget> target) {
        for (DependencyGraph.Node machine : machines.get()) {
            for (Assumption assumption : Assumption.UNENCODED) {
                Text file = files.computeIfAbsent(new Reading(machine, assumption), this::read)
                        .get(path);
                if (file != null && mayLeadTo(target.get(), machine)) {
                    return file;
                }
            }
        }
        return null;
    }

    private static boolean mayLeadTo(ConnectionTarget target, DependencyGraph.Node machine) {
        ConnectionTarget.Owner owner = target.owner();
        return owner == null
                || !ProviderData.isMachineType(owner.type())
                || owner.address().equals(machine.address());
    }

    /** Providers call the argument {@code user_data}, {@code custom_data} or a key of {@code metadata}, so all are tried. */
    private Map<String, Text> read(Reading reading) {
        Body machine = reading.machine().resource().orElseThrow().body();
        Scope instance = InstanceScope.chosen(
                machine, scope.firstInstanceAt(reading.machine().moduleNode(), reading.assumption()));
        Map<String, Text> written = new HashMap<>();
        machine.attributes().forEach(argument -> addFiles(Evaluator.evaluate(argument.value(), instance), written));
        return written;
    }

    private static void addFiles(Value userData, Map<String, Text> files) {
        Value value = decoded(userData);
        if (value instanceof Value.Str string) {
            cloudConfigIn(string.text()).forEach(document -> addEntries(decoded(document), files));
        } else {
            addEntries(value, files);
            Values.partsOf(value).forEach(part -> addFiles(part, files));
        }
    }

    private static List<Value> cloudConfigIn(Text text) {
        if (!text.chars().stripLeading().startsWith("#cloud-config")
                && !text.chars().contains("write_files:")) {
            return List.of();
        }
        try {
            return YamlReader.rawDocumentsOf(text).stream()
                    .map(BootFiles::valueOf)
                    .toList();
        } catch (SyntaxException | EvalException noCloudConfig) {
            return List.of();
        }
    }

    private static void addEntries(Value config, Map<String, Text> files) {
        for (Value entry : Values.partsOf(decoded(member(config, "write_files")))) {
            Value content = member(entry, "content");
            // Base64 that is written out has no positions to report, and an appended piece is no whole script.
            boolean isReadable = (Unknowns.originOf(content) instanceof ValueOrigin.Encoded
                            || !(member(entry, "encoding") instanceof Value.Str encoding)
                            || encoding.text().chars().equals("text/plain"))
                    && !Values.show(member(entry, "append")).contains("true");
            if (isReadable
                    && decoded(member(entry, "path")) instanceof Value.Str path
                    && decoded(content) instanceof Value.Str text) {
                files.put(ScriptFiles.fromHome(path.text()), text.text());
            }
        }
    }

    private static Value member(Value object, String name) {
        return object instanceof Value.Obj known
                ? known.members().getOrDefault(name, new Value.Null())
                : new Value.Null();
    }

    /** The value behind its encodings, as in {@code yamlencode(base64gzip(script))}. */
    private static Value decoded(Value value) {
        Value bare = value instanceof Value.Str string && !string.text().isKnown()
                ? new Value.Str(string.text().stripTrailing())
                : value;
        return Unknowns.originOf(bare) instanceof ValueOrigin.Encoded encoded ? decoded(encoded.plain()) : value;
    }

    private static Value valueOf(RawYaml node) {
        if (node instanceof RawYaml.Scalar scalar) {
            return new Value.Str(scalar.text());
        }
        if (node instanceof RawYaml.Sequence sequence) {
            return Value.tuple(sequence.items().stream().map(BootFiles::valueOf).toList());
        }
        Map<String, Value> members = new HashMap<>();
        for (RawYaml.Pair pair : ((RawYaml.Mapping) node).pairs()) {
            if (pair.key() instanceof RawYaml.Scalar key) {
                members.put(key.text().show(), valueOf(pair.value()));
            }
        }
        return Value.object(members);
    }
}
