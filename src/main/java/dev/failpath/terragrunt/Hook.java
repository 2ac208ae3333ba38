package dev.failpath.terragrunt;

import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Block;
import java.util.List;
import java.util.stream.Stream;

/** A hook of a unit, after merging. */
record Hook(Kind kind, NamedBlock written) {
    /** In the order in which they run. */
    enum Kind {
        BEFORE("before_hook"),
        AFTER("after_hook"),
        ERROR("error_hook");

        private final String type;

        Kind(String type) {
            this.type = type;
        }
    }

    /** Returns the hooks in the order in which they run. A hook whose {@code if} is false never does. */
    static List<Hook> allOf(ConfigScope config) {
        return Stream.of(Kind.values())
                .flatMap(kind -> NamedBlock.merged(config, kind.type).stream().map(block -> new Hook(kind, block)))
                .filter(hook -> !hook.written.isSet("if", false))
                .toList();
    }

    Block block() {
        return written.block();
    }

    /** The address, such as {@code before_hook.lint}. */
    String address() {
        return kind.type + "." + written.name();
    }

    /** The commands for which the hook runs. A list that is not known is taken to hold {@code apply}. */
    List<String> commands() {
        return Values.isKnown(written.value("commands"))
                ? written.strings("commands")
                : Stream.concat(Stream.of("apply"), written.strings("commands").stream())
                        .toList();
    }

    /** Whether the hook runs even after an earlier hook or Terraform has failed. */
    boolean runsOnError() {
        return written.isSet("run_on_error", true);
    }

    /** Whether {@code if} looks at the machine, as {@code !fileexists("done")} does, and so may skip the hook on a rerun. */
    boolean isGuarded() {
        return Values.holes(List.of(written.value("if"))).stream()
                .anyMatch(hole -> hole.marks().contains(new ConfigFunctions.Observed()));
    }
}
