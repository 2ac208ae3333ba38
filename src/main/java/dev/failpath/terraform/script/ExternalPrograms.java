package dev.failpath.terraform.script;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Reference;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostKind;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptHost;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.source.Crash;
import dev.failpath.source.Lazy;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.latent.ProgramPaths;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The data sources that run a program on every plan, {@code external} and {@code local_command}, as script hosts. */
final class ExternalPrograms {
    private final ModuleAnalysis module;
    private final ProgramPaths paths;
    private final Supplier<Set<String>> withReadStatus = new Lazy<>(this::findReadStatuses);

    private ExternalPrograms(ModuleAnalysis module) {
        this.module = module;
        this.paths = new ProgramPaths(module);
    }

    static List<ScriptHost> in(ModuleAnalysis analysis) {
        List<ProgramBlock> blocks = ProgramBlock.allIn(analysis.module()).stream()
                .filter(block -> block.kind() == HostKind.EXTERNAL)
                .toList();
        if (blocks.isEmpty()) {
            return List.of();
        }
        ExternalPrograms programs = new ExternalPrograms(analysis);
        return blocks.stream()
                .map(block -> Crash.attributedTo(block.block().header().file().path(), () -> programs.hostOf(block)))
                .toList();
    }

    private ScriptHost hostOf(ProgramBlock block) {
        Span header = block.block().header();
        String name = "`" + block.address() + "`";
        Attribute allowance = block.body().isSet("allow_non_zero_exit_code", true)
                ? block.body().attribute("allow_non_zero_exit_code")
                : null;
        boolean ignoresErrors = allowance != null && !withReadStatus.get().contains(block.address());
        Note failure = new Note(
                header,
                ignoresErrors
                        ? "`allow_non_zero_exit_code` hides the error, and nothing reads the `exit_code` of " + name
                        : allowance != null
                                ? "The plan goes on, and it is up to what reads `exit_code` to notice"
                                : block.isInCheck()
                                        ? "Terraform cannot read " + name
                                                + ", and only warns, since that is in a `check` block"
                                        : "Terraform cannot read " + name + ", so the plan fails");
        ProgramAnalysis analysis = ProgramAnalysis.of(block, module, paths, true, failure);
        if (block.isExternal()) {
            analysis = ExternalResults.addedTo(analysis, failure);
        }
        FailurePolicy policy = new StatedFailurePolicy(
                new FailureTerms(false, ignoresErrors, FailureTerms.Rerun.CHEAP),
                "plan",
                failure,
                new Note(
                        header,
                        "Terraform takes what the program has printed for the result of " + name
                                + ", hides its error messages, and plans with that"),
                new Note(
                        header,
                        "A data source has no time limit, so the plan hangs, and holds the state's lock, until someone kills it"),
                allowance != null && ignoresErrors
                        ? new FailurePolicy.Setting(allowance.name(), allowance.span())
                        : null,
                false,
                false);
        return analysis.asHost(
                "program",
                policy,
                new RerunPolicy(
                        true,
                        new Note(
                                header,
                                "Terraform runs the program again on every plan, even on one that is never applied"),
                        null),
                "the edit takes effect at the next plan");
    }

    /** Returns the data sources whose {@code exit_code} the module may read, in an expression, a postcondition or a check. */
    private Set<String> findReadStatuses() {
        Set<String> addresses = new HashSet<>();
        module.module().topLevel().forEach(block -> addReadStatuses(block, "", addresses));
        return addresses;
    }

    private static void addReadStatuses(Block block, String outer, Set<String> addresses) {
        String self = block.type().equals("data") ? "data." + String.join(".", block.labels()) : outer;
        for (Attribute argument : block.body().attributes()) {
            for (Reference reference :
                    argument.name().equals("depends_on") ? List.<Reference>of() : Reference.in(argument.value())) {
                List<String> names = reference.segments().stream()
                        .filter(segment -> !segment.startsWith("["))
                        .toList();
                if (names.equals(List.of("self", "exit_code"))) {
                    addresses.add(self);
                } else if (names.size() == 3
                        || (names.size() > 3 && names.get(3).equals("exit_code"))) {
                    addresses.add(String.join(".", names.subList(0, 3)));
                }
            }
        }
        block.body().blocks().forEach(inner -> addReadStatuses(inner, self, addresses));
    }
}
