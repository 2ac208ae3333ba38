package dev.failpath.terraform;

import dev.failpath.flow.Invocation;
import dev.failpath.flow.Repeat;
import dev.failpath.flow.Trace;
import dev.failpath.source.Text;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one provisioner does and how it can fail, over all its instances, its module's callers and both sides of its
 * unknown conditions.
 *
 * @param secrets the sensitive values in its command, each a text of one hole
 * @param firstContact its command that is the first to talk to a service that the same apply makes
 * @param shIsBash its login, or the tools that the module's remote scripts use, show that {@code /bin/sh} is bash on its host
 * @param consequences worked out on request, because that may read further modules
 */
public record AnalysedStep(
        Resource resource,
        Provisioner provisioner,
        Trace trace,
        List<Repeat> repeats,
        List<Text> secrets,
        @Nullable FirstContact firstContact,
        boolean shIsBash,
        Supplier<Consequences> consequences) {
    /** The maker is the address of the resource or module that makes the service. */
    public record FirstContact(Invocation command, String maker) {}

    AnalysedStep inModule(@Nullable FirstContact contact, boolean hostsHaveBash) {
        boolean isRemote = provisioner.type().equals(Provisioner.REMOTE_EXEC);
        return new AnalysedStep(
                resource,
                provisioner,
                trace,
                repeats,
                secrets,
                contact,
                shIsBash || (isRemote && hostsHaveBash),
                consequences);
    }
}
