package dev.failpath.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Writes a random tree of modules out of {@code terraform_data}. Each step calls the stubs {@code begin} and
 * {@code finish}, and some make a folder in between, on which their rerun fails.
 */
final class ModuleTreeGenerator {
    /** The files by name, with the edits of {@link GraphChoices} still in them. */
    final Map<String, String> files = new TreeMap<>();

    /** The instances and the steps that both versions have. */
    final List<String> instances = new ArrayList<>();

    final List<Step> steps = new ArrayList<>();

    private final GraphChoices choices;
    private final boolean hasIncident;
    private final boolean deletesBlock;

    record Step(String address, int index, boolean atDestroy) {
        String name() {
            return address + ":" + index;
        }
    }

    /** A resource or a module call that later blocks of the same module can refer to. */
    private record Earlier(String address, List<String> keys, boolean isModule, boolean isResized) {
        /** The keys with which the block can index another. A resized block has a third, which others lack. */
        List<String> sharedKeys() {
            return isResized ? List.of("") : keys;
        }
    }

    /**
     * Writes the tree.
     *
     * @param hasIncident a step will have failed before the simulation starts
     * @param deletesBlock the earlier version has {@link RefactoringGenerator#deletedBlock}, which others may depend on
     */
    ModuleTreeGenerator(GraphChoices choices, boolean hasIncident, boolean deletesBlock) {
        this.choices = choices;
        this.hasIncident = hasIncident;
        this.deletesBlock = deletesBlock;
        module("", List.of(""), 2);
    }

    private void module(String folder, List<String> prefixes, int depth) {
        StringBuilder text =
                new StringBuilder("variable \"at\" { default = \"\" }\nvariable \"upstream\" { default = \"\" }\n");
        List<Earlier> earlier = new ArrayList<>();
        int size = folder.isEmpty() ? 3 + choices.below(4) : 1 + choices.below(3);
        for (int i = 0; i < size; i++) {
            List<String> keys = choices.pick(List.of(
                    List.of(""), List.of(""), List.of(""), List.of("[0]", "[1]"), List.of("[\"a\"]", "[\"b\"]")));
            boolean isModule = depth > 0 && i > 0 && choices.chance(22);
            Earlier block =
                    new Earlier((isModule ? "module.m" : "terraform_data.r") + i, keys, isModule, choices.edits(40));
            List<String> addresses = prefixes.stream()
                    .flatMap(prefix -> keys.stream().map(key -> prefix + block.address() + key))
                    .toList();
            text.append(
                    isModule
                            ? call(block, earlier, "m" + i)
                            : resource(block, earlier, addresses, i, folder.isEmpty()));
            if (isModule) {
                module(
                        folder + "m" + i + "/",
                        addresses.stream().map(address -> address + ".").toList(),
                        depth - 1);
            }
            earlier.add(block);
        }
        files.put(
                folder + "main.tf",
                text + "output \"id\" { value = " + value(choices.pick(earlier), List.of("")) + " }\n");
    }

    private String call(Earlier self, List<Earlier> earlier, String name) {
        return "module \"%s\" {\nsource = \"./%1$s\"\n%sat = \"%s.\"\nupstream = %s\n%s}\n"
                .formatted(
                        name,
                        repetition(self),
                        at(self),
                        choices.chance(70) ? value(choices.pick(earlier), self.sharedKeys()) : "var.upstream",
                        choices.chance(15)
                                ? "depends_on = [" + choices.pick(earlier).address() + "]\n"
                                : "");
    }

    private String resource(Earlier self, List<Earlier> earlier, List<String> addresses, int number, boolean isInRoot) {
        Supplier<String> read = () -> earlier.isEmpty() || choices.chance(20)
                ? "var.upstream"
                : value(choices.pick(earlier), self.sharedKeys());
        List<Earlier> resources =
                earlier.stream().filter(block -> !block.isModule()).toList();
        String local = choices.chance(15)
                ? "locals { l" + number + " = "
                        + (earlier.isEmpty() ? "var.upstream" : value(choices.pick(earlier), List.of(""))) + " }\n"
                : "";
        String triggers = !local.isEmpty()
                ? "triggers_replace = [local.l" + number + "]\n"
                : choices.chance(30)
                        ? "triggers_replace = [" + read.get() + (choices.edits(25) ? ", «1|2»" : "") + "]\n"
                        : choices.edits(25) ? "triggers_replace = [«1|2»]\n" : "";
        String watched = !resources.isEmpty() && choices.chance(15)
                ? "replace_triggered_by = [" + watched(choices.pick(resources)) + "]\n"
                : "";
        StringBuilder text = new StringBuilder(
                local + "resource \"terraform_data\" \"r" + number + "\" {\n" + repetition(self) + triggers);
        text.append("input = { at = \"")
                .append(at(self))
                .append(
                        !choices.isChange
                                ? "\""
                                : choices.edits(25) ? "\", note = \"«old|new»\"" : "\", note = \"old\"")
                .append(", uses = [")
                .append(choices.chance(35) ? read.get() : "")
                .append("] }\n");
        if (!earlier.isEmpty() && choices.chance(20)) {
            text.append(choices.sometimesEdited(
                    "depends_on = [" + choices.pick(earlier).address() + "]\n"));
        } else if (deletesBlock && isInRoot && number > 0 && choices.chance(35)) {
            text.append("«depends_on = [terraform_data.gone]\n|»");
        }
        text.append("lifecycle {\n")
                .append(watched)
                .append(choices.chance(18) ? choices.sometimesEdited("create_before_destroy = true\n") : "")
                .append(!choices.isChange && choices.chance(4) ? "prevent_destroy = true\n" : "");
        text.append(choices.chance(5) ? "ignore_changes = [triggers_replace]\n}\n" : "}\n");
        int creates = number == 0 ? 1 + choices.below(2) : choices.below(3);
        int destroys = choices.below(3);
        // A cleanup and a changed trigger are both taken to clear the way, which these stubs would not do.
        // No state shows how far a failed script got.
        boolean makesFolder =
                !hasIncident && destroys == 0 && triggers.isEmpty() && watched.isEmpty() && choices.chance(40);
        for (int i = 1; i <= creates + destroys; i++) {
            boolean atDestroy = i > creates;
            text.append(provisioner(
                    i, atDestroy, makesFolder && i == 1, !atDestroy && choices.chance(12) ? read.get() : "\"\""));
            for (String address : addresses) {
                steps.add(new Step(address, i, atDestroy));
            }
        }
        instances.addAll(addresses);
        return text + "}\n";
    }

    /** Returns a cleanup that reads nothing but its own object. */
    String cleanup(int index) {
        return provisioner(index, true, false, "\"\"");
    }

    String createStep(int index) {
        return provisioner(index, false, false, "\"\"");
    }

    private String provisioner(int index, boolean atDestroy, boolean makesFolder, String uses) {
        return "provisioner \"local-exec\" {\n%s%scommand = \"set -e; begin %d; %sfinish %3$d\"\nenvironment = { AT = self.input.at, USES = %s }\n}\n"
                .formatted(
                        atDestroy ? "when = destroy\n" : "",
                        choices.chance(12) ? "on_failure = continue\n" : "",
                        index,
                        makesFolder ? "mkdir \\\"made-$AT\\\"; " : "",
                        uses);
    }

    private String value(Earlier target, List<String> ownKeys) {
        String attribute = target.isModule()
                ? ".id"
                : choices.pick(List.of(
                        ".id",
                        ".id",
                        ".id",
                        ".id",
                        choices.isChange ? ".output.note" : ".output.at",
                        choices.isChange ? ".input.note" : ".input.at"));
        if (target.keys().size() == 1) {
            return target.address() + attribute;
        }
        boolean counted = target.keys().contains("[0]");
        List<String> forms = new ArrayList<>(List.of(
                target.address() + choices.pick(target.keys()) + attribute,
                "join(\",\", [for each_one in " + target.address() + " : each_one" + attribute + "])",
                "join(\",\", " + (counted ? target.address() : "values(" + target.address() + ")") + "[*]" + attribute
                        + ")"));
        if (ownKeys.equals(target.keys())) {
            forms.add(target.address() + (counted ? "[count.index]" : "[each.key]") + attribute);
        }
        return choices.pick(forms);
    }

    private String watched(Earlier target) {
        return target.address()
                + (choices.chance(50) ? "" : choices.pick(target.keys()) + choices.pick(List.of("", ".id", ".output")));
    }

    private String repetition(Earlier block) {
        if (block.keys().size() == 1) {
            return "";
        }
        boolean grows = block.isResized() && choices.chance(40);
        if (block.keys().contains("[0]")) {
            return "count = " + (!block.isResized() ? "2" : grows ? "«2|3»" : "«3|2»") + "\n";
        }
        return "for_each = toset([\"a\", \"b\"" + (!block.isResized() ? "" : grows ? "«|, \"c\"»" : "«, \"c\"|»")
                + "])\n";
    }

    /**
     * Returns the block's address as the inside of a string, in a form that the renaming in {@link GraphGenerator} does not
     * match.
     */
    private static String at(Earlier block) {
        String key = block.keys().size() == 1
                ? ""
                : block.keys().contains("[0]") ? "[${count.index}]" : "[\\\"${each.key}\\\"]";
        return "${var.at}" + block.address().replace(".", "${\".\"}") + key;
    }
}
