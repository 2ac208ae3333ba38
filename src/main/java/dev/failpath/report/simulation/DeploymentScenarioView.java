package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.flow.StepFailure;
import dev.failpath.simulate.terraform.ProvisionerFault;
import dev.failpath.simulate.terraform.ScenarioResult;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.source.Span;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One fault in a root module. */
record DeploymentScenarioView(ScenarioResult trial, DeploymentView account) implements ScenarioView {
    @Override
    public String fault() {
        ProvisionerFault fault = trial.scenario().fault();
        String asked = account.simulation().asked();
        if (asked != null || fault == null) {
            return Objects.toString(asked, "");
        }
        return fault.command() != null ? account.placeOf(fault.command().span()) : step();
    }

    @Override
    public String step() {
        ProvisionerFault fault = trial.scenario().fault();
        return fault == null ? fault() : account.stepName(fault.instance(), fault.provisioner());
    }

    @Override
    public String command() {
        ProvisionerFault fault = trial.scenario().fault();
        return fault == null || fault.command() == null ? "" : fault.command().label();
    }

    @Override
    public int place() {
        ProvisionerFault fault = trial.scenario().fault();
        return fault == null ? -1 : fault.instance();
    }

    @Override
    public String verdict() {
        return trial.verdict().label();
    }

    @Override
    public Gravity gravity() {
        return switch (trial.verdict()) {
            case SILENT, STUCK -> Gravity.SEVERE;
            case LEAKS -> Gravity.HARMFUL;
            case RECOVERS, UNREACHED -> Gravity.MILD;
        };
    }

    @Override
    public int blocks() {
        return trial.blocks();
    }

    @Override
    public String headline() {
        ProvisionerFault fault = trial.scenario().fault();
        if (fault == null) {
            return "Nothing fails: no script runs a program at " + fault() + ".";
        }
        String step = "step " + fault.provisioner().index() + " of " + account.addressOf(fault.instance());
        String often = often(fault.times(), fault.lasts());
        return fault.command() == null
                ? "Suppose " + step + " (" + account.placeOf(fault.provisioner().header()) + ") fails " + often + "."
                : "Suppose " + account.commandOf(fault.command()) + " fails " + often + ", in " + step + ".";
    }

    static String often(int times, boolean lasts) {
        return lasts
                ? "always"
                : times == StepFailure.ALWAYS ? "on every attempt" : times == 1 ? "once" : times + " times";
    }

    @Override
    public String meaning() {
        TerraformRun.Step faulty = trial.faulty();
        ProvisionerFault fault = trial.scenario().fault();
        if (faulty == null || fault == null) {
            return "the run never gets to the fault";
        }
        String next = trial.scenario().then().label();
        return switch (trial.verdict()) {
            case SILENT -> "the run reports success, and the work is not done";
            case STUCK -> "every later " + next + " fails too" + (fault.lasts() ? ", while the fault lasts" : "");
            case LEAKS -> "a cleanup is skipped, and what it should remove stays";
            default ->
                faulty.scene().kind().fails() && !faulty.isIgnored()
                        ? "the next " + next + " succeeds"
                        : "the run succeeds, and nothing that matters is lost";
        };
    }

    @Override
    public List<String> summary() {
        TerraformRun.Step faulty = trial.faulty();
        if (faulty == null) {
            return List.of(meaning());
        }
        Optional<String> then = account.firstEventOf(trial.sequel(), faulty);
        return Stream.concat(Stream.of(account.whatHappens(faulty)), then.map(event -> "then " + event).stream())
                .toList();
    }

    /** The instances of one block that fare alike share a row, and so do its steps if they all recover. */
    @Override
    public Object row() {
        ProvisionerFault fault = Objects.requireNonNull(trial.scenario().fault());
        int vertex = account.simulation().topology().instance(fault.instance()).vertex();
        return List.of(
                trial.verdict(),
                vertex,
                fault.command() == null,
                gravity() == Gravity.MILD
                        ? List.of(summary(), blocks())
                        : fault.provisioner().index());
    }

    @Override
    public List<Chapter> runs() {
        Integer replaced = trial.scenario().replaced();
        List<TerraformRun> runs = simulated();
        return List.of(
                chapter(runs.get(0), replaced == null ? "" : " -replace=" + account.quotedAddressOf(replaced)),
                chapter(runs.get(1), ""));
    }

    List<TerraformRun> simulated() {
        return account.simulation().simulator().runs(trial.scenario());
    }

    private Chapter chapter(TerraformRun run, String options) {
        Span failing = run.mishaps().stream()
                .findFirst()
                .map(step -> step.scene().command() != null
                        ? step.scene().command().span()
                        : step.provisioner().header())
                .orElse(null);
        return new Chapter(
                account.engine() + " " + run.operation().label() + options,
                run.fails(),
                instance -> DeploymentView.FATES.indexOf(run.fateOf(instance)),
                run.uncleaned(),
                account.eventsOf(run.troubles()),
                failing,
                json -> details(run, json));
    }

    private void details(TerraformRun run, JsonGenerator json) throws IOException {
        int size = account.simulation().topology().size();
        json.writeStringField("operation", run.operation().label());
        json.writeArrayFieldStart("provisioners");
        for (TerraformRun.Step step : run.steps()) {
            json.writeStartObject();
            json.writeStringField("address", account.addressOf(step.instance()));
            json.writeNumberField("index", step.provisioner().index());
            json.writeStringField(
                    "result", step.isIgnored() ? "ignored" : step.scene().kind().fails() ? "failed" : "ok");
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("state");
        for (int i = 0; i < size; i++) {
            if (run.state().isPresent(i)) {
                json.writeStringField(account.addressOf(i), run.state().isTainted(i) ? "tainted" : "present");
            }
        }
        json.writeEndObject();
        json.writeObjectFieldStart("deposed");
        for (int i = 0; i < size; i++) {
            if (run.state().deposed(i) > 0) {
                json.writeNumberField(account.addressOf(i), run.state().deposed(i));
            }
        }
        json.writeEndObject();
    }

    @Override
    public List<WayOut> waysOut() {
        return RecoveryCommands.of(trial, account);
    }

    @Override
    public List<WayOut> generalWaysOut() {
        return RecoveryCommands.inGeneral(trial, account);
    }
}
