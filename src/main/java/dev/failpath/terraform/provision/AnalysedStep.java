package dev.failpath.terraform.provision;

import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Limit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one provisioner does and how it can fail, over all its instances, its module's callers and the sides of its
 * unknown conditions.
 *
 * @param secrets the sensitive values in its command, each a text of one hole
 * @param firstContact its command that is the first to talk to a service that the same apply makes
 * @param shIsBash its login, or the tools that the module's remote scripts use, show that {@code /bin/sh} is bash on its host
 * @param firstVariants for each variant of its own script, the first that shares a command with it
 * @param consequences worked out on request, because that may read further modules
 */
public record AnalysedStep(
        Resource resource,
        Provisioner provisioner,
        Trace trace,
        List<RerunConflict> repeats,
        List<Text> secrets,
        @Nullable FirstContact firstContact,
        boolean shIsBash,
        Supplier<Map<Span, Span>> firstVariants,
        Supplier<GraphConsequences> consequences) {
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
                firstVariants,
                consequences);
    }

    /** The same, with a note that this limit has left a part of it unread. A provisioner with no script has none. */
    AnalysedStep past(Limit limit) {
        List<Unread> unread = provisioner.scriptArguments().stream()
                .limit(1)
                .map(argument -> Unread.past(limit, argument.nameSpan()))
                .toList();
        return new AnalysedStep(
                resource,
                provisioner,
                Trace.concat(List.of(trace, Trace.ofUnread(unread))),
                repeats,
                secrets,
                firstContact,
                shIsBash,
                firstVariants,
                consequences);
    }
}
