package dev.failpath.simulate.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.FaultName;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The {@code FILE:LINE} that {@code --fail} names, where that may lie in the script of a step. */
record ScriptLine(FaultName name, Path file, int line) {
    private static final int MOST_NAMED = 3;

    /** Returns empty unless the fault has that form, and the file exists. */
    static Optional<ScriptLine> of(ScenarioRequest request) {
        FaultName name = request.fail() == null ? null : FaultName.of(request.fail());
        if (name == null || name.number() == null) {
            return Optional.empty();
        }
        int line = name.number();
        try {
            return Optional.of(request.workingFolder().resolve(name.name()).toRealPath())
                    .filter(Files::isRegularFile)
                    .map(file -> new ScriptLine(name, file, line));
        } catch (IOException | InvalidPathException noFile) {
            return Optional.empty();
        }
    }

    boolean isIn(Span span) {
        return span.file().path().equals(file) && span.line() <= line && line <= span.endLine();
    }

    /** Returns the fault in the first forward step that runs a command here. If several do, a note says which was taken. */
    Optional<ScriptFaults.InCommand> faultIn(Pipeline pipeline, ScriptFaults scripts, int times, List<String> notes) {
        List<ScriptFaults.InCommand> all = scripts.onLine(this::isIn, name.kind(), times);
        List<ScriptFaults.InCommand> forward =
                all.stream().filter(fault -> fault.step().section().isForward()).toList();
        UsageException.unless(
                all.isEmpty() || name.kind() != FaultName.Kind.KILLED_AT_END,
                ":end follows a provisioner; to stop a step of a pipeline, name it and pass --error Timeout");
        UsageException.unless(
                all.isEmpty() || !forward.isEmpty(),
                this + " is in rollbackSteps, which run only after another step has failed; name that one");
        List<PipelineStep> running = StepSchedule.withoutFailure(pipeline).steps();
        Optional<ScriptFaults.InCommand> taken =
                forward.stream().min(Comparator.comparing(fault -> !running.contains(fault.step())));
        if (forward.size() > 1) {
            notes.add(this + " belongs to " + forward.size() + " steps, and "
                    + pipeline.addresses().get(taken.orElseThrow().step()) + " was taken.");
        }
        return taken;
    }

    /** Throws {@link UsageException} for a line of the pipeline on which no script runs a program. */
    void refuseIfIn(Pipeline pipeline, ScriptFaults scripts) {
        List<String> nearest = scripts.linesIn(file).stream()
                .sorted(Comparator.comparingInt(other -> Math.abs(other - line)))
                .limit(MOST_NAMED)
                .sorted()
                .map(String::valueOf)
                .toList();
        boolean isPipeline = pipeline.files().contains(file) && !Engine.isConfiguration(file);
        UsageException.unless(
                !isPipeline
                        && scripts.hosts().values().stream()
                                .noneMatch(host -> isIn(host.script().span())),
                name.kind() == FaultName.Kind.HTTP_ERROR
                        ? "no request at " + this + " exits 0 on an HTTP error; leave out :http to make a command fail"
                        : "no step runs a program at " + this
                                + (nearest.isEmpty()
                                        ? "; name a step, as in STAGE.STEP"
                                        : "; the nearest lines with one are " + String.join(", ", nearest)));
    }

    @Override
    public String toString() {
        return name.name() + ":" + line;
    }
}
