package dev.failpath.terragrunt;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.host.ArgumentListEditor;
import dev.failpath.host.DeclaredHost;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostDefect;
import dev.failpath.host.HostKind;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.ScriptRuns;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.host.StatedHost;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a host of each setting that bears on the whole run: one that hides Terraform's failure, keeps it from starting,
 * or cannot be followed.
 */
record SettingHosts(UnitLaunches launches, ScriptAnalyser analyser) {
    /** Matches a part of a constraint that only 1.0 or later meets, such as {@code ~> 1.0}. */
    private static final Pattern AT_LEAST_ONE = Pattern.compile("\\s*(>=?|~>|=)?\\s*v?[1-9]\\d*(\\.\\d+)*\\s*");

    List<ScriptHost> of(ConfigScope config, ErrorRules errors) {
        List<ScriptHost> hosts = new ArrayList<>();
        errors.ignoringTerraform().forEach(rule -> hosts.add(ignored(rule)));
        config.unfollowedIncludes().forEach(include -> hosts.add(unread(include)));
        for (ConfigScope layer : config.layers()) {
            Attribute removed = layer.body().attribute("retryable_errors");
            if (removed != null && needsVersionOne(config)) {
                hosts.add(rejected(removed));
            }
        }
        return hosts;
    }

    private static boolean needsVersionOne(ConfigScope config) {
        return config.layers().stream()
                .flatMap(layer -> layer.string(layer.body().value("terragrunt_version_constraint")).stream())
                .reduce((below, above) -> above)
                .filter(constraint -> Stream.of(constraint.split(",", -1)).anyMatch(AT_LEAST_ONE.asMatchPredicate()))
                .isPresent();
    }

    private ScriptHost ignored(ErrorRules.Rule rule) {
        Block block = rule.written().block();
        Note outcome = new Note(block.header(), "Terragrunt exits with status 0, though the unit is not applied");
        return host(
                DeclaredHost.ofBlock(
                        HostKind.TERRAGRUNT,
                        "`ignore` block",
                        "errors.ignore." + rule.written().name(),
                        1,
                        block,
                        Set.of()),
                start(rule.at(), "terraform", "apply", "-auto-approve"),
                new FailurePolicy.Setting("ignore \"" + rule.written().name() + "\"", rule.at()),
                outcome,
                List.of());
    }

    private ScriptHost rejected(Attribute setting) {
        Span name = setting.nameSpan();
        Note outcome = new Note(name, "Terragrunt cannot parse the configuration, and runs nothing");
        return host(
                new DeclaredHost(
                        HostKind.TERRAGRUNT,
                        "setting",
                        setting.name(),
                        1,
                        name,
                        setting.span(),
                        List.of(setting.span()),
                        List.of()),
                start(name, "true"),
                null,
                outcome,
                List.of(new HostDefect(
                        name,
                        "Every version that `terragrunt_version_constraint` allows rejects `retryable_errors` at the top level",
                        "Move the list into `errors { retry \"NAME\" { ... } }`, with `max_attempts` and `sleep_interval_sec`.",
                        Consequence.REJECTED,
                        List.of(outcome))));
    }

    /** The file may hold hooks, so it counts as one script that was not read. */
    private ScriptHost unread(Block include) {
        Span at = include.header();
        return host(
                DeclaredHost.ofBlock(
                        HostKind.TERRAGRUNT,
                        "include",
                        String.join(
                                ".",
                                Stream.concat(Stream.of("include"), include.labels().stream())
                                        .toList()),
                        1,
                        include,
                        Set.of("path")),
                new MachineAction.Opaque(new Unread(
                        at,
                        "the file that it includes, with any hooks and inputs, is not known before the run or is not in the project",
                        "Give it a `path` that the files decide, and run failpath from a folder that holds the file.")),
                null,
                new Note(at, "Terragrunt fails"),
                List.of());
    }

    private MachineAction start(Span at, String... words) {
        return launches.run(Stream.of(words).map(word -> Text.of(word, at)).toList(), Text.of(".", at), at);
    }

    private ScriptHost host(
            HostDeclaration declaration,
            MachineAction action,
            FailurePolicy.@Nullable Setting ignoring,
            Note outcome,
            List<HostDefect> defects) {

        ScriptRuns runs = new ScriptRuns(analyser, 1);
        runs.run(List.of(new ScriptedStep(List.of(action), ScriptedStep.Machine.LOCAL, true)));
        return new StatedHost(
                declaration,
                declaration.header(),
                runs.analysisOf(0, false),
                new StatedFailurePolicy(
                        new FailureTerms(false, ignoring != null, FailureTerms.Rerun.CHEAP),
                        "run",
                        outcome,
                        outcome,
                        outcome,
                        ignoring,
                        true,
                        true),
                new RerunPolicy(false, outcome, null),
                new ArgumentListEditor(List.of(), ""),
                false,
                defects,
                "");
    }
}
