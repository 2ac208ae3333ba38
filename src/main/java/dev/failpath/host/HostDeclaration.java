package dev.failpath.host;

import dev.failpath.source.Span;
import java.util.List;

/**
 * A script host as it is written. Findings carry this, and reports, baselines and ignore comments need nothing more of a
 * host.
 */
public interface HostDeclaration {
    HostKind hostKind();

    /** The word for this kind of host in a message, such as "provisioner". */
    String kind();

    /** The address that users know the host by, such as {@code aws_instance.web}. Baselines store it. */
    String address();

    /** The host's position among the hosts with the same address, from 1. */
    int index();

    /** The first line of the host, such as {@code provisioner "local-exec"}. No two hosts share it. */
    Span header();

    /** The whole text of the host. */
    Span span();

    /** The text of each argument, with its name. */
    List<Span> argumentSpans();

    /** The names of the arguments that hold a script or name its file, such as {@code command}. */
    List<Span> scriptArgumentNames();
}
