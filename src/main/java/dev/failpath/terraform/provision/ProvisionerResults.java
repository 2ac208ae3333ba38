package dev.failpath.terraform.provision;

import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.InlineVariantGroups;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.VariantTraces;
import dev.failpath.source.Lazy;
import dev.failpath.source.Note;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects what the variants of one provisioner do.
 *
 * @param secrets the sensitive values in its command, each as a text of one hole
 * @param logins the users that its connection logs in as
 */
record ProvisionerResults(
        Provisioner provisioner,
        List<Trace> traces,
        List<RerunConflict> rerunConflicts,
        List<Text> secrets,
        Set<String> logins) {

    ProvisionerResults(Provisioner provisioner) {
        this(provisioner, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashSet<>());
    }

    /** Whether some variants run other commands than the first. */
    boolean varies() {
        return traces.stream()
                .anyMatch(trace -> !trace.commands().equals(traces.get(0).commands()));
    }

    ScriptAnalysis analysis() {
        Trace trace = VariantTraces.join(traces);
        return new ScriptAnalysis(
                trace,
                rerunConflicts,
                secrets.stream().map(this::printed).toList(),
                null,
                !logins.isEmpty() && ProviderData.loginsWhereShIsBash().containsAll(logins),
                provisioner.argument("inline") == null
                        ? Map::of
                        : new Lazy<>(() -> InlineVariantGroups.firstOfEach(trace)));
    }

    private ScriptAnalysis.PrintedSecret printed(Text secret) {
        return new ScriptAnalysis.PrintedSecret(
                secret.span(),
                "Pass it in `environment = { SECRET = ... }`, and write `\"$SECRET\"` in the command.",
                List.of(
                        new Note(secret.span(), "Terraform writes the value into the text of the command"),
                        new Note(
                                provisioner.header(),
                                "The command fails, and the error quotes all of it, whatever `sensitive` and `quiet` say")));
    }
}
