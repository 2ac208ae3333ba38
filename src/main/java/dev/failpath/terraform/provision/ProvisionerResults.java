package dev.failpath.terraform.provision;

import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptRuns;
import dev.failpath.source.Note;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects what the variants of one provisioner show, beside what their scripts do.
 *
 * @param secrets the sensitive values in its command
 * @param logins the users that its connection logs in as, where they are written out
 */
record ProvisionerResults(Provisioner provisioner, List<ScriptAnalysis.PrintedSecret> secrets, Set<String> logins) {
    ProvisionerResults(Provisioner provisioner) {
        this(provisioner, new ArrayList<>(), new HashSet<>());
    }

    ScriptAnalysis analysis(ScriptRuns runs, int step) {
        ScriptAnalysis analysis =
                runs.analysisOf(step, provisioner.argument("inline") != null).withSecrets(secrets);
        return !logins.isEmpty() && ProviderData.loginsWhereShIsBash().containsAll(logins)
                ? analysis.withShAsBash()
                : analysis;
    }

    /** Records the sensitive values in a command. {@code reading} is how its language reads a variable, or empty for a shell. */
    void addSecrets(List<Text> values, String reading) {
        values.forEach(value -> secrets.add(printed(value, reading)));
    }

    private ScriptAnalysis.PrintedSecret printed(Text secret, String reading) {
        return new ScriptAnalysis.PrintedSecret(
                secret.span(),
                "Pass it in `environment = { SECRET = ... }`, and write `"
                        + (reading.isEmpty() ? "\"$SECRET\"" : reading.replace("NAME", "SECRET"))
                        + "` in the command, outside any quotes that hold the value today.",
                List.of(
                        new Note(secret.span(), "Terraform writes the value into the text of the command"),
                        new Note(
                                provisioner.header(),
                                "The command fails, and the error quotes all of it, whatever `sensitive` and `quiet` say")));
    }
}
