package dev.failpath.terraform.userdata;

import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.EncodedText;
import dev.failpath.cloudinit.UserData;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Shell;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.yaml.RawYaml;
import dev.failpath.yaml.YamlReader;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the script in the JSON settings of Azure's Custom Script extension. */
final class CustomScriptExtension {
    private static final Set<String> FOR_LINUX = Set.of("CustomScript", "CustomScriptForLinux");
    private static final String FOR_WINDOWS = "CustomScriptExtension";

    private CustomScriptExtension() {}

    /** Empty for another type of extension, and for settings that hold no script. */
    static Optional<UserData> read(BootSite site, Scope scope) {
        String type = Encodings.textOf(ModuleScope.valueOf(site.body().value("type"), scope), site.name())
                .chars();
        if (!FOR_LINUX.contains(type) && !type.equals(FOR_WINDOWS)) {
            return Optional.empty();
        }
        Text json = Encodings.textOf(
                Evaluator.evaluate(site.value(), scope), site.value().span());
        if (BootReader.isAbsent(json)) {
            return Optional.empty();
        }
        if (json.stripLeading().stripTrailing().onlyHole() != null) {
            return Optional.of(UserData.of(Unread.unknownScript(json.stripLeading(), site.name())));
        }
        try {
            // YAML is a superset of JSON in which a hole may stand for a whole value. It allows no tab as an indent.
            return YamlReader.rawDocumentsOf(json.mapKnown(known -> known.replace('\t', ' '))).stream()
                    .flatMap(settings ->
                            settings instanceof RawYaml.Mapping mapping ? mapping.pairs().stream() : Stream.empty())
                    .flatMap(pair -> scriptIn(pair).stream())
                    .filter(script -> !BootReader.isAbsent(script))
                    .findFirst()
                    .map(script -> type.equals(FOR_WINDOWS)
                            ? UserData.of(Unread.notShell("Windows", site.name()))
                            : UserData.of(new BootScript(BootScript.Stage.ONCE, script)));
        } catch (SyntaxException broken) {
            return Optional.of(UserData.of(new Unread(
                    broken.problem().span(), "its settings are not valid JSON", "Write them with `jsonencode`.")));
        }
    }

    private static Optional<Text> scriptIn(RawYaml.Pair setting) {
        if (!(setting.key() instanceof RawYaml.Scalar key)
                || !(setting.value() instanceof RawYaml.Scalar value)
                || value.text().chars().equals("null")) {
            return Optional.empty();
        }
        return switch (key.text().chars()) {
            case "commandToExecute" -> Optional.of(value.text());
            case "script" ->
                Optional.of(Shell.withUnixLineEnds(
                        EncodedText.in(value.text()).map(EncodedText::plain).orElse(value.text())));
            default -> Optional.empty();
        };
    }
}
