package dev.failpath.host;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Set;

/** The declaration of a host that has no class of its own for it. */
public record DeclaredHost(
        HostKind hostKind,
        String kind,
        String address,
        int index,
        Span header,
        Span span,
        List<Span> argumentSpans,
        List<Span> scriptArgumentNames)
        implements HostDeclaration {
    /** A host that is one HCL block, with its script in the arguments of these names. */
    public static DeclaredHost ofBlock(
            HostKind hostKind, String kind, String address, int index, Block block, Set<String> scriptArguments) {
        List<Attribute> arguments = block.body().attributes();
        return new DeclaredHost(
                hostKind,
                kind,
                address,
                index,
                block.header(),
                block.span(),
                arguments.stream().map(Attribute::span).toList(),
                arguments.stream()
                        .filter(argument -> scriptArguments.contains(argument.name()))
                        .map(Attribute::nameSpan)
                        .toList());
    }
}
