package dev.failpath.terraform.latent;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.HostDefect;
import dev.failpath.source.Note;
import dev.failpath.source.PosixPaths;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ModuleContext;
import java.util.ArrayList;
import java.util.List;

/** Checks the scripts that data sources and actions take from the project, in the same way as those of provisioners. */
public final class ProgramPaths {
    private final ModuleContext context;
    private final LocalPathChecks checks;

    private record StepSearch() implements DependencyGraph.Search {}

    public ProgramPaths(ModuleAnalysis analysis) {
        this.context = analysis.context();
        this.checks = new LocalPathChecks(analysis, new ModuleCommands(analysis, true));
    }

    /** Returns the scripts that are missing, or lack their execute bit. {@code failure} says what follows then. */
    public List<HostDefect> defectsOf(ProgramBlock block, Trace trace, Note failure) {
        List<HostDefect> defects = new ArrayList<>();
        checks.checkRuns(
                new LocalPathChecks.Runner(
                        block.arguments().attribute(block.folderArgument()) == null ? "" : block.folderArgument(),
                        () -> hasEarlierStep(block)),
                trace.hazards(Hazard.FileRun.class).stream()
                        .filter(run -> !mayPrepare(trace, run))
                        .toList(),
                problem -> {
                    List<Note> path = new ArrayList<>(problem.callers().stream()
                            .map(call -> new Note(call, "It runs this script"))
                            .toList());
                    path.add(new Note(problem.span(), "`validate` accepts this, and it fails when it runs"));
                    path.add(failure);
                    defects.add(new HostDefect(
                            problem.span(),
                            problem.message(),
                            problem.help(),
                            problem.isSure() ? Consequence.REJECTED : Consequence.STUCK,
                            path));
                });
        return defects;
    }

    /** Whether the program may itself make the file or set its mode, as in {@code chmod +x a.sh && ./a.sh}. */
    private static boolean mayPrepare(Trace trace, Hazard.FileRun run) {
        String name = PosixPaths.baseName(run.paths().get(0));
        return trace.commands().stream()
                .filter(command -> command.behaviour().effect().doesWork()
                        && !command.span().equals(run.location().span()))
                .anyMatch(command -> command.behaviour().has(Trait.SETS_PERMISSIONS)
                        ? run.presence() == Hazard.Presence.FOUND || run.presence() == Hazard.Presence.WRITTEN
                        : run.presence() != Hazard.Presence.WRITTEN
                                && command.words().stream()
                                        .skip(1)
                                        .anyMatch(word -> word.chars().contains(name)));
    }

    private boolean hasEarlierStep(ProgramBlock block) {
        return context.nodes().stream()
                .anyMatch(module -> context.graph()
                        .nearest(
                                new DependencyGraph.Node(module, block.address()),
                                true,
                                new StepSearch(),
                                node -> node.kind() == AddressKind.MODULE
                                        || node.type().equals("data.external")
                                        || node.resource()
                                                .filter(resource ->
                                                        !resource.provisioners().isEmpty())
                                                .isPresent())
                        .isPresent());
    }
}
