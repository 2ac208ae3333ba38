package dev.failpath.simulate;

import dev.failpath.simulate.ModuleTreeGenerator.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Picks a scenario for a random tree of modules: what was deployed before, which step fails, and the two runs. */
final class GraphGenerator {
    /** The current files by name. {@code earlierFiles} holds the files of the clean deployment before. */
    final Map<String, String> files = new TreeMap<>();

    final Map<String, String> earlierFiles = new TreeMap<>();

    final String fault;
    final boolean lasts;
    final String replaced;
    final String first;
    final String then;
    final boolean needsDeployment;

    /** For a change: a create-time step that fails in a replacement before it, and leaves the state tainted; or null. */
    final String incident;

    /** With {@code isChange}, the earlier files differ in their instances, arguments, dependencies and blocks. */
    GraphGenerator(long seed, boolean isChange) {
        GraphChoices choices = new GraphChoices(seed, isChange);
        boolean hasIncident = choices.edits(35);
        boolean deletesBlock = choices.edits(45);
        ModuleTreeGenerator tree = new ModuleTreeGenerator(choices, hasIncident, deletesBlock);
        tree.files.forEach(this::add);
        if (isChange) {
            RefactoringGenerator blocks = new RefactoringGenerator(choices, tree);
            add("change.tf", blocks.deletedBlock(deletesBlock) + blocks.movedBlock() + blocks.importedBlock());
        }
        boolean removes = !isChange && choices.chance(12);
        if (removes) {
            addRemoved(choices.chance(80), tree.cleanup(1) + tree.cleanup(2));
        } else if (choices.chance(25)) {
            addMoved();
        }
        incident = hasIncident
                ? choices.pick(tree.steps.stream()
                                .filter(each -> !each.atDestroy())
                                .toList())
                        .name()
                : null;
        Step step = removes ? new Step("terraform_data.old", 1, true) : choices.pick(tree.steps);
        fault = step.name();
        lasts = choices.chance(12);
        replaced = removes || !choices.chance(isChange ? 30 : 60)
                ? null
                : choices.chance(65) ? step.address() : choices.pick(tree.instances);
        first = replaced == null && step.atDestroy() && !removes && (!isChange || choices.chance(15))
                ? "destroy"
                : "apply";
        then = choices.pick(List.of("apply", "apply", "destroy"));
        needsDeployment = isChange || removes || replaced != null || first.equals("destroy");
    }

    List<String> arguments(String failing) {
        return List.of(
                "simulate", "--format=json", "--fail", failing, "--then", then, "--times", lasts ? "always" : "1");
    }

    /** The options that ask for the failing run, where no plan does. */
    List<String> firstRun() {
        return replaced != null
                ? List.of("--replace", replaced)
                : first.equals("destroy") ? List.of("--destroy") : List.of();
    }

    /** Returns the address that an instance has in the earlier files. */
    String earlierAddress(String address) {
        return files.containsKey("moved.tf")
                ? address.replaceFirst("^terraform_data\\.r0", "terraform_data.was")
                : address;
    }

    private void add(String name, String textWithEdits) {
        earlierFiles.put(name, GraphChoices.earlier(textWithEdits));
        files.put(name, GraphChoices.current(textWithEdits));
    }

    private void addRemoved(boolean destroys, String cleanups) {
        earlierFiles.put(
                "old.tf", "resource \"terraform_data\" \"old\" {\ninput = { at = \"terraform_data.old\" }\n}\n");
        files.put(
                "old.tf",
                "removed {\nfrom = terraform_data.old\nlifecycle {\ndestroy = %s\n}\n%s}\n"
                        .formatted(destroys, cleanups));
    }

    private void addMoved() {
        earlierFiles.replaceAll((name, text) -> name.contains("/")
                ? text
                : text.replace("terraform_data.r0", "terraform_data.was").replace("\"r0\"", "\"was\""));
        files.put("moved.tf", "moved {\nfrom = terraform_data.was\nto = terraform_data.r0\n}\n");
    }
}
