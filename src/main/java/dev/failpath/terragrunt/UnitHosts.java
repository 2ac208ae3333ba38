package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers the hosts of one unit. What decides which hooks run is evaluated with no assumption, and their words in every variant. */
final class UnitHosts {
    private UnitHosts() {}

    static FoundHosts in(Path folder, FileTree tree, CommandTable commands) {
        UnitContext exact = new UnitContext(tree, folder, Assumption.NONE);
        ConfigScope config = Unit.open(exact).orElse(null);
        if (config == null || Unit.isOnlyIncluded(config)) {
            return exact.found(List.of());
        }
        return exact.found(SharedAnalysers.use(config, commands, analyser -> hostsOf(config, analyser, commands)));
    }

    private static List<ScriptHost> hostsOf(ConfigScope config, ScriptAnalyser analyser, CommandTable commands) {
        UnitContext exact = config.context();
        List<Hook> hooks = Hook.allOf(config);
        ErrorRules errors = ErrorRules.of(config);
        boolean runsCommands = RunCommands.configsReadBy(exact).stream().anyMatch(RunCommands::occurIn);
        UnitLaunches launches = new UnitLaunches(exact, hooks.isEmpty() ? Optional.empty() : new Unit(config).module());

        List<ScriptHost> hosts = new ArrayList<>(new SettingHosts(launches, analyser).of(config, errors));
        if (runsCommands || !hooks.isEmpty()) {
            Choices choices = new Choices();
            UnitContext varying = new UnitContext(exact.tree(), exact.folder(), choices);
            ConfigScope variants = Unit.open(varying).orElseThrow();
            hosts.addAll(new HookHosts(errors, variants, choices, launches, analyser, commands).of(hooks));
            if (runsCommands) {
                RunCommands calls = new RunCommands(choices, launches, analyser, commands);
                RunCommands.configsReadBy(varying).forEach(file -> hosts.addAll(calls.in(file)));
            }
            varying.found(List.of()).read().forEach(exact::noteRead);
        }
        return hosts;
    }
}
