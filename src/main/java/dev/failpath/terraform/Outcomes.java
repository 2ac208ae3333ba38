package dev.failpath.terraform;

import dev.failpath.flow.Failure;
import dev.failpath.flow.Invocation;
import dev.failpath.flow.Repeat;
import dev.failpath.flow.Unread;
import java.util.List;

/**
 * What one provisioner does and how it can fail, over all its instances, its module's callers and both sides of its
 * unknown conditions.
 */
public record Outcomes(
        Resource resource,
        Provisioner provisioner,
        List<Invocation> commands,
        List<Failure> failures,
        List<Repeat> repeats,
        List<Unread> unread) {}
