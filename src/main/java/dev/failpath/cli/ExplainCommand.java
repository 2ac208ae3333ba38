package dev.failpath.cli;

import dev.failpath.rule.catalogue.Rules;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code failpath explain}. */
final class ExplainCommand implements Command {
    @Override
    public String name() {
        return "explain";
    }

    @Override
    public String summary() {
        return "Show the page of one rule";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("RULE")
                .index("0")
                .required(true)
                .type(String.class)
                .description("An id from `failpath rules`.")
                .build());
    }

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        console.out().write(Rules.page(Rules.named(arguments.operand(""))));
        return PASSED;
    }
}
