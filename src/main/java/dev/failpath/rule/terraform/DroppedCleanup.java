package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.revision.ModuleRevision;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

public final class DroppedCleanup extends TerraformRule {
    public DroppedCleanup() {
        super(
                "dropped-cleanup",
                Severity.WARNING,
                "A resource with a cleanup was deleted or renamed since an earlier revision");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public boolean needsRevision() {
        return true;
    }

    @Override
    public void visitRevision(ModuleRevision revision, Consumer<Finding> report) {
        Map<String, List<String>> byBlock = new LinkedHashMap<>();
        revision.dropped()
                .forEach(dropped -> byBlock.computeIfAbsent(dropped.deletedBlock(), unused -> new ArrayList<>())
                        .add(dropped.address()));
        byBlock.forEach((block, addresses) -> {
            Span place = revision.spanFor(block);
            String first = addresses.get(0);
            String whose = first.equals(block)
                    ? "its cleanup"
                    : "the cleanup of `" + first + "`"
                            + (addresses.size() > 1 ? " and of " + (addresses.size() - 1) + " more" : "");
            report.accept(Finding.of(
                            this,
                            place,
                            "`" + block + "` is gone from this module, and " + whose + " will not run",
                            help(revision, addresses))
                    .withSubject(block)
                    .withPath(List.of(
                            new Note(place, "The destroy-time provisioner was deleted along with its block"),
                            new Note(
                                    place,
                                    "The next apply destroys `" + first + "` without it, and nothing says so"))));
        });
    }

    /** The rename comes first, since the other ways destroy an object that is still wanted. */
    private static String help(ModuleRevision revision, List<String> addresses) {
        // Terraform skips the provisioners of a `removed` block in a child module.
        boolean isCalled = revision.callChains().stream().anyMatch(CallChain.Called.class::isInstance);
        return "If it was renamed, add a `moved` block. Otherwise keep the provisioner in a `removed` block"
                + (isCalled ? " of the root module" : "")
                + ", with `from = " + (isCalled ? "module.NAME." : "") + addresses.get(0)
                + "` and `lifecycle { destroy = true }`"
                + (addresses.size() > 1 ? ", and likewise for each of the others" : "")
                + ". Or put the block back with `count = 0` or an empty `for_each`, apply, and delete it then.";
    }
}
