package dev.failpath.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Writes a random tree of modules out of {@code terraform_data}, and picks a scenario for it. Each step calls the stubs
 * {@code begin} and {@code finish}, and some make a folder in between, on which their rerun fails.
 */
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

    /** Text that differs between the two versions of a change: {@code count = «3|2»}. */
    private static final Pattern EDIT = Pattern.compile("«([^|]*)\\|([^»]*)»");

    private final boolean isChange;
    private final boolean hasIncident;
    private final boolean deletesBlock;
    private final Random random;
    private final List<String> instances = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    private record Step(String address, int index, boolean atDestroy) {}

    /** A resource or a module call that later blocks of the same module can refer to. */
    private record Earlier(String address, List<String> keys, boolean isModule, boolean isResized) {
        /** The keys with which the block can index another. A resized block has a third, which others lack. */
        List<String> sharedKeys() {
            return isResized ? List.of("") : keys;
        }
    }

    /** With {@code isChange}, the earlier files differ in their instances, arguments, dependencies and blocks. */
    GraphGenerator(long seed, boolean isChange) {
        this.isChange = isChange;
        random = new Random(new Random(seed).nextLong());
        hasIncident = edits(35);
        deletesBlock = edits(45);
        module("", List.of(""), 2);
        if (isChange) {
            files.put("change.tf", deletedBlock() + movedBlock() + importedBlock());
        }
        files.forEach((name, text) -> earlierFiles.put(name, EDIT.matcher(text).replaceAll("$1")));
        files.replaceAll((name, text) -> EDIT.matcher(text).replaceAll("$2"));
        boolean removes = !isChange && chance(12);
        if (removes) {
            addRemoved();
        } else if (chance(25)) {
            addMoved();
        }
        Step failed = hasIncident
                ? pick(steps.stream().filter(each -> !each.atDestroy()).toList())
                : null;
        incident = failed == null ? null : failed.address() + ":" + failed.index();
        Step step = removes ? new Step("terraform_data.old", 1, true) : pick(steps);
        fault = step.address() + ":" + step.index();
        lasts = chance(12);
        replaced = removes || !chance(isChange ? 30 : 60) ? null : chance(65) ? step.address() : pick(instances);
        first = replaced == null && step.atDestroy() && !removes && (!isChange || chance(15)) ? "destroy" : "apply";
        then = pick(List.of("apply", "apply", "destroy"));
        needsDeployment = isChange || removes || replaced != null || first.equals("destroy");
    }

    List<String> arguments(String fault) {
        List<String> arguments = new ArrayList<>(List.of(
                "simulate", "--format=json", "--fail", fault, "--then", then, "--times", lasts ? "always" : "1"));
        return arguments;
    }

    /** The options that ask for the failing run, where no plan does. */
    List<String> firstRun() {
        return replaced != null
                ? List.of("--replace", replaced)
                : first.equals("destroy") ? List.of("--destroy") : List.of();
    }

    private void module(String folder, List<String> prefixes, int depth) {
        StringBuilder text =
                new StringBuilder("variable \"at\" { default = \"\" }\nvariable \"upstream\" { default = \"\" }\n");
        List<Earlier> earlier = new ArrayList<>();
        int size = folder.isEmpty() ? 3 + random.nextInt(4) : 1 + random.nextInt(3);
        for (int i = 0; i < size; i++) {
            List<String> keys = pick(List.of(
                    List.of(""), List.of(""), List.of(""), List.of("[0]", "[1]"), List.of("[\"a\"]", "[\"b\"]")));
            boolean isModule = depth > 0 && i > 0 && chance(22);
            Earlier block = new Earlier((isModule ? "module.m" : "terraform_data.r") + i, keys, isModule, edits(40));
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
        files.put(folder + "main.tf", text + "output \"id\" { value = " + value(pick(earlier), List.of("")) + " }\n");
    }

    private String call(Earlier self, List<Earlier> earlier, String name) {
        return "module \"%s\" {\nsource = \"./%1$s\"\n%sat = \"%s.\"\nupstream = %s\n%s}\n"
                .formatted(
                        name,
                        repetition(self),
                        at(self),
                        chance(70) ? value(pick(earlier), self.sharedKeys()) : "var.upstream",
                        chance(15) ? "depends_on = [" + pick(earlier).address() + "]\n" : "");
    }

    private String resource(Earlier self, List<Earlier> earlier, List<String> addresses, int number, boolean isInRoot) {
        Supplier<String> read =
                () -> earlier.isEmpty() || chance(20) ? "var.upstream" : value(pick(earlier), self.sharedKeys());
        List<Earlier> resources =
                earlier.stream().filter(block -> !block.isModule()).toList();
        String local = chance(15)
                ? "locals { l" + number + " = "
                        + (earlier.isEmpty() ? "var.upstream" : value(pick(earlier), List.of(""))) + " }\n"
                : "";
        String triggers = !local.isEmpty()
                ? "triggers_replace = [local.l" + number + "]\n"
                : chance(30)
                        ? "triggers_replace = [" + read.get() + (edits(25) ? ", «1|2»" : "") + "]\n"
                        : edits(25) ? "triggers_replace = [«1|2»]\n" : "";
        String watched =
                !resources.isEmpty() && chance(15) ? "replace_triggered_by = [" + watched(pick(resources)) + "]\n" : "";
        StringBuilder text = new StringBuilder(
                local + "resource \"terraform_data\" \"r" + number + "\" {\n" + repetition(self) + triggers);
        text.append("input = { at = \"")
                .append(at(self))
                .append(!isChange ? "\"" : edits(25) ? "\", note = \"«old|new»\"" : "\", note = \"old\"")
                .append(", uses = [")
                .append(chance(35) ? read.get() : "")
                .append("] }\n");
        if (!earlier.isEmpty() && chance(20)) {
            text.append(sometimesEdited("depends_on = [" + pick(earlier).address() + "]\n"));
        } else if (deletesBlock && isInRoot && number > 0 && chance(35)) {
            text.append("«depends_on = [terraform_data.gone]\n|»");
        }
        text.append("lifecycle {\n")
                .append(watched)
                .append(chance(18) ? sometimesEdited("create_before_destroy = true\n") : "")
                .append(!isChange && chance(4) ? "prevent_destroy = true\n" : "");
        text.append(chance(5) ? "ignore_changes = [triggers_replace]\n}\n" : "}\n");
        int creates = number == 0 ? 1 + random.nextInt(2) : random.nextInt(3);
        int destroys = random.nextInt(3);
        // A cleanup and a changed trigger are both taken to clear the way, which these stubs would not do.
        // No state shows how far a failed script got.
        boolean makesFolder = !hasIncident && destroys == 0 && triggers.isEmpty() && watched.isEmpty() && chance(40);
        for (int i = 1; i <= creates + destroys; i++) {
            boolean atDestroy = i > creates;
            text.append(
                    provisioner(i, atDestroy, makesFolder && i == 1, !atDestroy && chance(12) ? read.get() : "\"\""));
            for (String address : addresses) {
                steps.add(new Step(address, i, atDestroy));
            }
        }
        instances.addAll(addresses);
        return text + "}\n";
    }

    private String provisioner(int index, boolean atDestroy, boolean makesFolder, String uses) {
        return "provisioner \"local-exec\" {\n%s%scommand = \"set -e; begin %d; %sfinish %3$d\"\nenvironment = { AT = self.input.at, USES = %s }\n}\n"
                .formatted(
                        atDestroy ? "when = destroy\n" : "",
                        chance(12) ? "on_failure = continue\n" : "",
                        index,
                        makesFolder ? "mkdir \\\"made-$AT\\\"; " : "",
                        uses);
    }

    private String value(Earlier target, List<String> ownKeys) {
        String attribute = target.isModule()
                ? ".id"
                : pick(List.of(
                        ".id",
                        ".id",
                        ".id",
                        ".id",
                        isChange ? ".output.note" : ".output.at",
                        isChange ? ".input.note" : ".input.at"));
        if (target.keys().size() == 1) {
            return target.address() + attribute;
        }
        boolean counted = target.keys().contains("[0]");
        List<String> forms = new ArrayList<>(List.of(
                target.address() + pick(target.keys()) + attribute,
                "join(\",\", [for each_one in " + target.address() + " : each_one" + attribute + "])",
                "join(\",\", " + (counted ? target.address() : "values(" + target.address() + ")") + "[*]" + attribute
                        + ")"));
        if (ownKeys.equals(target.keys())) {
            forms.add(target.address() + (counted ? "[count.index]" : "[each.key]") + attribute);
        }
        return pick(forms);
    }

    private String watched(Earlier target) {
        return target.address() + (chance(50) ? "" : pick(target.keys()) + pick(List.of("", ".id", ".output")));
    }

    private String repetition(Earlier block) {
        if (block.keys().size() == 1) {
            return "";
        }
        boolean grows = block.isResized() && chance(40);
        if (block.keys().contains("[0]")) {
            return "count = " + (!block.isResized() ? "2" : grows ? "«2|3»" : "«3|2»") + "\n";
        }
        return "for_each = toset([\"a\", \"b\"" + (!block.isResized() ? "" : grows ? "«|, \"c\"»" : "«, \"c\"|»")
                + "])\n";
    }

    /** Returns a line that a change may add or take away. */
    private String sometimesEdited(String line) {
        return !edits(30) ? line : chance(50) ? "«" + line + "|»" : "«|" + line + "»";
    }

    /** A block that the change deletes, or puts a {@code removed} block in place of. */
    private String deletedBlock() {
        String cleanup = provisioner(1, true, false, "\"\"");
        String removed = "removed {\nfrom = terraform_data.gone\nlifecycle {\ndestroy = " + chance(70) + "\n}\n"
                + cleanup + "}\n";
        return !deletesBlock
                ? ""
                : "«resource \"terraform_data\" \"gone\" {\ncount = 2\ninput = { at = \"terraform_data.gone[${count.index}]\" }\n%s%s%s}\n|%s»"
                        .formatted(
                                chance(60) ? "depends_on = [terraform_data.r0]\n" : "",
                                chance(25) ? "lifecycle {\ncreate_before_destroy = true\n}\n" : "",
                                cleanup,
                                chance(60) ? removed : "");
    }

    /** A resource that gains {@code count}, or goes from it to {@code for_each} with one of its two instances. */
    private String movedBlock() {
        String block = "resource \"terraform_data\" \"keyed\" {\n%s\ninput = { at = \"terraform_data.keyed%s\" }\n%s"
                + provisioner(1, false, false, "\"\"") + provisioner(2, true, false, "\"\"") + "}\n";
        String trigger = chance(40) ? "triggers_replace = [«1|2»]\n" : "";
        return switch (random.nextInt(5)) {
            case 0 -> block.formatted("«|count = 2»", "[«0|${count.index}»]", trigger);
            case 1 ->
                block.formatted(
                                "«count = 2|for_each = toset([\"a\", \"b\"])»",
                                "[«${count.index == 0 ? \"\\\"a\\\"\" : 1}|\\\"${each.key}\\\"»]",
                                trigger)
                        + "«|moved {\nfrom = terraform_data.keyed[0]\nto = terraform_data.keyed[\"a\"]\n}\n»";
            default -> "";
        };
    }

    /** An imported {@code terraform_data} has no triggers yet, so any that it is given replace it. */
    private String importedBlock() {
        return !chance(20)
                ? ""
                : "«|import {\nto = terraform_data.found\nid = \"found\"\n}\nresource \"terraform_data\" \"found\" {\ninput = { at = \"terraform_data.found\" }\n%s%s}\n»"
                        .formatted(chance(50) ? "triggers_replace = [1]\n" : "", provisioner(1, false, false, "\"\""));
    }

    private boolean edits(int percent) {
        return isChange && chance(percent);
    }

    /**
     * Returns the block's address as the inside of a string, in a form that the renaming in {@link #addMoved} does not
     * match.
     */
    private static String at(Earlier block) {
        String key = block.keys().size() == 1
                ? ""
                : block.keys().contains("[0]") ? "[${count.index}]" : "[\\\"${each.key}\\\"]";
        return "${var.at}" + block.address().replace(".", "${\".\"}") + key;
    }

    /** Returns the address that an instance has in the earlier files. */
    String earlierAddress(String address) {
        return files.containsKey("moved.tf")
                ? address.replaceFirst("^terraform_data\\.r0", "terraform_data.was")
                : address;
    }

    private void addRemoved() {
        earlierFiles.put(
                "old.tf", "resource \"terraform_data\" \"old\" {\ninput = { at = \"terraform_data.old\" }\n}\n");
        files.put(
                "old.tf",
                "removed {\nfrom = terraform_data.old\nlifecycle {\ndestroy = %s\n}\n%s%s}\n"
                        .formatted(
                                chance(80), provisioner(1, true, false, "\"\""), provisioner(2, true, false, "\"\"")));
    }

    private void addMoved() {
        earlierFiles.replaceAll((name, text) -> name.contains("/")
                ? text
                : text.replace("terraform_data.r0", "terraform_data.was").replace("\"r0\"", "\"was\""));
        files.put("moved.tf", "moved {\nfrom = terraform_data.was\nto = terraform_data.r0\n}\n");
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
