package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.terraform.InstanceOutcome;
import dev.failpath.simulate.terraform.StateSummary;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Instance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what a state holds after a failed run, and what the next run will do. */
public record StateSummaryView(StateSummary summary, ModuleView view) {
    private static final int MOST_COMMANDS = 10;

    /** How many tainted objects get ways out of their own in a report for people. */
    private static final int MOST_WITH_WAYS_OUT = 3;

    /**
     * Returns the summary as sentences, each of which can stand on a line of its own. With a fault, the scenario says what the
     * next run does.
     */
    List<String> sentences() {
        return view.isSurvey()
                ? Stream.concat(objects().stream(), outlook().stream()).toList()
                : objects();
    }

    /** Returns the ways out for the first few tainted objects; none with a fault, whose scenario has its own. */
    List<ScenarioView.WayOut> waysOut() {
        return view.isSurvey() ? waysOut(MOST_WITH_WAYS_OUT) : List.of();
    }

    /** One apply starts all tainted objects over, so it is offered once, with all that is in its way. */
    private List<ScenarioView.WayOut> waysOut(int mostObjects) {
        Map<Integer, List<TerraformRun.Repeat>> obstacles =
                summary.unrepeatable().stream().collect(Collectors.groupingBy(TerraformRun.Repeat::instance));
        List<Integer> tainted = inConfiguration().limit(mostObjects).toList();
        String apply = view.commands().planning("apply");
        List<ScenarioView.WayOut> ways = new ArrayList<>();
        if (summary.next().operation() == Operation.APPLY
                && summary.next().problems().refusedBy() == null
                && !tainted.isEmpty()) {
            RecoveryCommands.ofTainted(tainted.get(0), summary.unrepeatable(), view).stream()
                    .filter(way -> way.command().equals(apply))
                    .forEach(ways::add);
        }
        tainted.stream()
                .flatMap(each ->
                        RecoveryCommands.ofTainted(each, obstacles.getOrDefault(each, List.of()), view).stream())
                .filter(way -> !way.command().equals(apply))
                .forEach(ways::add);
        if (ways.isEmpty()
                && !isForeign()
                && !summary.next().fails()
                && !(summary.tainted().isEmpty() && summary.deposed().isEmpty())) {
            ways.add(new ScenarioView.WayOut(
                    apply, verbsOfApply() + " what is tainted or deposed, and runs no destroy step for it"));
        }
        return ways;
    }

    /** An apply only forgets the objects of a block with {@code destroy = false}. */
    private String verbsOfApply() {
        return Stream.concat(summary.tainted().stream(), summary.deposed().keySet().stream())
                .map(each -> view.simulation().topology().instance(each).isForgotten() ? "forgets" : "destroys")
                .distinct()
                .sorted()
                .collect(Collectors.joining(" or "));
    }

    /** Whether the state looks like that of another root module, where an apply would destroy all that it holds. */
    private boolean isForeign() {
        List<Instance> stored = view.simulation().topology().deployment().instances().stream()
                .filter(instance -> instance.prior().exists())
                .toList();
        return !stored.isEmpty()
                && stored.stream().allMatch(instance -> instance.steps() == null && instance.removal() != Removal.NONE);
    }

    /** The tainted objects that an apply makes again. */
    private Stream<Integer> inConfiguration() {
        return summary.tainted().stream()
                .filter(each -> view.simulation().topology().instance(each).removal() == Removal.NONE);
    }

    private List<String> objects() {
        List<String> all = new ArrayList<>();
        if (!summary.tainted().isEmpty()) {
            all.add("Tainted: " + listed(summary.tainted().stream().map(view::addressOf)) + ".");
        }
        if (!summary.deposed().isEmpty()) {
            all.add("Deposed: "
                    + listed(summary.deposed().entrySet().stream()
                            .map(old -> (old.getValue() == 1 ? "an old object" : old.getValue() + " old objects")
                                    + " of " + view.addressOf(old.getKey())))
                    + ".");
        }
        if (all.isEmpty()) {
            all.add("The state has no tainted or deposed object.");
        }
        if (isForeign()) {
            all.add(0, "This root module declares no object of the state. Check that the two belong together.");
        }
        return all;
    }

    private List<String> outlook() {
        List<String> all = new ArrayList<>(List.of(nextRun()));
        all.addAll(view.stepEventsOf(summary.next().problems()).stream()
                .limit(MOST_COMMANDS)
                .toList());
        summary.skipped().stream()
                .collect(Collectors.groupingBy(
                        StateSummary.SkippedCleanup::reason, LinkedHashMap::new, Collectors.toList()))
                .forEach((reason, cleanups) -> all.add("It skips the cleanups of "
                        + listed(cleanups.stream().map(cleanup -> view.addressOf(cleanup.instance()))) + ", "
                        + explain(reason) + "."));
        List<String> conflicts = summary.unrepeatable().stream()
                .map(repeat -> view.stepName(repeat.instance(), repeat.step())
                        + " starts over: if the failed run got past "
                        + view.commandOf(repeat.conflict().command()) + ", it "
                        + repeat.conflict().explain() + ".")
                .distinct()
                .toList();
        all.addAll(conflicts.subList(0, Math.min(conflicts.size(), MOST_COMMANDS)));
        if (conflicts.size() > MOST_COMMANDS) {
            all.add("--format json lists all " + summary.unrepeatable().size() + " commands that cannot be repeated.");
        }
        if (!summary.unrepeatable().isEmpty()) {
            all.add("To narrow this down, pass the FILE:LINE of Terraform's error to --fail.");
        }
        if (inConfiguration().count() > MOST_WITH_WAYS_OUT) {
            all.add("The ways out name the first " + MOST_WITH_WAYS_OUT
                    + " tainted objects; --format json has them for all.");
        }
        return all;
    }

    private String nextRun() {
        String subject = "The next " + summary.next().operation().label();
        Instance refusing = summary.next().problems().refusedBy();
        if (refusing != null) {
            return subject + " is refused, because " + refusing.address()
                    + " would be destroyed and has prevent_destroy.";
        }
        List<String> clauses = new ArrayList<>();
        changes().forEach((outcome, addresses) -> clauses.add(verbOf(outcome) + " " + listed(addresses.stream())));
        if (summary.deposed().keySet().stream()
                .anyMatch(instance -> summary.next().state().deposed(instance) == 0)) {
            clauses.add("destroys what is deposed");
        }
        return subject + " " + (clauses.isEmpty() ? "changes nothing" : String.join("; ", clauses)) + ".";
    }

    /** The addresses with each outcome of the next run, worst first, without those that it leaves alone. */
    private Map<InstanceOutcome, List<String>> changes() {
        Map<InstanceOutcome, List<String>> changes = new TreeMap<>(
                Comparator.comparing(InstanceOutcome.MILDEST_FIRST::indexOf).reversed());
        for (int i = 0; i < view.simulation().topology().size(); i++) {
            changes.computeIfAbsent(summary.next().outcomeOf(i), unused -> new ArrayList<>())
                    .add(view.addressOf(i));
        }
        changes.remove(InstanceOutcome.UNTOUCHED);
        return changes;
    }

    private static String verbOf(InstanceOutcome outcome) {
        return switch (outcome) {
            case UNTOUCHED -> "leaves";
            case CREATED -> "creates";
            case UPDATED -> "updates";
            case REPLACED -> "replaces";
            case DESTROYED -> "destroys";
            case FORGOTTEN -> "forgets";
            case SKIPPED -> "skips";
            case LOST -> "destroys and does not recreate";
            case KEPT -> "fails to destroy";
            case TAINTED -> "fails to create";
        };
    }

    private static String explain(StateSummary.Reason reason) {
        return switch (reason) {
            case TAINTED -> "as Terraform runs none for a tainted object";
            case DEPOSED -> "as Terraform runs none for a deposed object";
            case CREATE_BEFORE_DESTROY -> "as Terraform runs none for a replacement under create_before_destroy";
            case FORGOTTEN -> "as the object is only dropped from the state";
            case REMOVED -> "as neither a resource block nor a `removed` block in the root module holds them";
        };
    }

    private static String listed(Stream<String> names) {
        return Phrases.abbreviated(names.toList(), SimulationView.MOST_NAMED);
    }

    /** Writes the key {@code priorState} into a JSON object that is already open. */
    void write(JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("priorState");
        SimulationJson.strings(
                "tainted", summary.tainted().stream().map(view::addressOf).toList(), json);
        json.writeObjectFieldStart("deposed");
        for (Map.Entry<Integer, Integer> old : summary.deposed().entrySet()) {
            json.writeNumberField(view.addressOf(old.getKey()), old.getValue());
        }
        json.writeEndObject();
        writeNextRun(json);
        json.writeArrayFieldStart("skippedCleanups");
        for (StateSummary.SkippedCleanup cleanup : summary.skipped()) {
            json.writeStartObject();
            json.writeStringField("address", view.addressOf(cleanup.instance()));
            json.writeStringField("reason", cleanup.reason().name().toLowerCase(Locale.ROOT));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("unrepeatable");
        for (TerraformRun.Repeat repeat : summary.unrepeatable()) {
            json.writeStartObject();
            json.writeStringField("address", view.addressOf(repeat.instance()));
            json.writeNumberField("index", repeat.step().index());
            json.writeStringField("command", repeat.conflict().command().label());
            json.writeStringField(
                    "location", view.locationOf(repeat.conflict().command().span()));
            json.writeStringField("problem", repeat.conflict().explain());
            json.writeEndObject();
        }
        json.writeEndArray();
        SimulationJson.waysOut(waysOut(Integer.MAX_VALUE), json);
        json.writeEndObject();
    }

    private void writeNextRun(JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("next");
        json.writeStringField("operation", summary.next().operation().label());
        json.writeNumberField("exit", summary.next().fails() ? 1 : 0);
        json.writeObjectFieldStart("changes");
        for (Map.Entry<InstanceOutcome, List<String>> change : changes().entrySet()) {
            for (String address : change.getValue()) {
                json.writeStringField(address, change.getKey().label());
            }
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
