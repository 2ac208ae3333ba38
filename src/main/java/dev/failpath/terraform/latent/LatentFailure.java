package dev.failpath.terraform.latent;

import dev.failpath.flow.trace.Hazard;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import java.util.ArrayList;
import java.util.List;

/**
 * A defect that passes validation, and fails a provisioner or one of its commands when that runs.
 *
 * @param isSure false if it is only likely
 * @param callers the commands that lead to the place through script files
 */
public record LatentFailure(
        ProvisionerHost host, Span span, String message, String help, boolean isSure, List<Span> callers) {
    /** Returns all of a module's, other than those that hold for any input. */
    public static List<LatentFailure> in(ModuleAnalysis analysis) {
        List<LatentFailure> found = new ArrayList<>();
        ModuleCommands commands = new ModuleCommands(analysis);
        LocalPathChecks paths = new LocalPathChecks(analysis, commands);
        UploadChecks uploads = new UploadChecks(analysis, commands);
        PlainUserChecks users = new PlainUserChecks(analysis.context().arguments(), commands);
        for (ProvisionerHost host : analysis.hosts()) {
            for (Hazard.Defect defect : host.trace().hazards(Hazard.Defect.class)) {
                found.add(new LatentFailure(
                        host,
                        defect.location().span(),
                        defect.message(),
                        defect.help(),
                        defect.isSure() && !splicesEmptyDefault(host, analysis.module()),
                        defect.location().callers()));
            }
            paths.check(host, found::add);
            uploads.check(host, found::add);
            users.check(host, found::add);
        }
        return found;
    }

    /** With <code>${var.prepare} &amp;&amp; deploy</code>, the script is whole once a caller fills that variable. */
    private static boolean splicesEmptyDefault(ProvisionerHost host, ModuleConfig module) {
        return host.provisioner().arguments().stream()
                .flatMap(argument -> Reference.in(argument.value()).stream())
                .filter(reference -> reference.root().equals("var"))
                .map(reference -> module.variable(reference.member()))
                .anyMatch(variable -> variable != null && hasEmptyDefault(variable));
    }

    private static boolean hasEmptyDefault(Body variable) {
        Expr value = variable.value("default");
        return (value instanceof Expr.Tuple list && list.items().isEmpty())
                || (value instanceof Expr.StringLiteral string && string.text().isEmpty());
    }

    static String quoted(Text path) {
        return "`" + Secrets.BUILT_IN.forMessage(path) + "`";
    }
}
