package dev.failpath.simulate;

/** Writes the blocks that a generated change deletes, moves or imports. Each may be left out, and is then empty. */
record RefactoringGenerator(GraphChoices choices, ModuleTreeGenerator tree) {
    /** A block that the change deletes, or puts a {@code removed} block in place of. */
    String deletedBlock(boolean isWanted) {
        String cleanup = tree.cleanup(1);
        String removed = "removed {\nfrom = terraform_data.gone\nlifecycle {\ndestroy = " + choices.chance(70) + "\n}\n"
                + cleanup + "}\n";
        return !isWanted
                ? ""
                : "«resource \"terraform_data\" \"gone\" {\ncount = 2\ninput = { at = \"terraform_data.gone[${count.index}]\" }\n%s%s%s}\n|%s»"
                        .formatted(
                                choices.chance(60) ? "depends_on = [terraform_data.r0]\n" : "",
                                choices.chance(25) ? "lifecycle {\ncreate_before_destroy = true\n}\n" : "",
                                cleanup,
                                choices.chance(60) ? removed : "");
    }

    /** A resource that gains {@code count}, or goes from it to {@code for_each} with one of its two instances. */
    String movedBlock() {
        String block = "resource \"terraform_data\" \"keyed\" {\n%s\ninput = { at = \"terraform_data.keyed%s\" }\n%s"
                + tree.createStep(1) + tree.cleanup(2) + "}\n";
        String trigger = choices.chance(40) ? "triggers_replace = [«1|2»]\n" : "";
        return switch (choices.below(5)) {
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

    /**
     * An imported {@code terraform_data} has no triggers yet, so any that it is given replace it. It has no {@code
     * input} either, from which its cleanup could read the address.
     */
    String importedBlock() {
        return !choices.chance(20)
                ? ""
                : "«|import {\nto = terraform_data.found\nid = \"found\"\n}\nresource \"terraform_data\" \"found\" {\ninput = { at = \"terraform_data.found\" }\n%s%s%s%s}\n»"
                        .formatted(
                                choices.chance(50) ? "triggers_replace = [1]\n" : "",
                                choices.chance(40) ? "depends_on = [terraform_data.r0]\n" : "",
                                tree.createStep(1),
                                tree.cleanup(2).replace("self.input.at", "\"terraform_data.found\""));
    }
}
