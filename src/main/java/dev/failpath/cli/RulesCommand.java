package dev.failpath.cli;

import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** {@code failpath rules}. */
final class RulesCommand implements Command {
    @Override
    public String name() {
        return "rules";
    }

    @Override
    public String summary() {
        return "List the rules";
    }

    @Override
    public void describe(CommandSpec spec) {}

    @Override
    public int run(Arguments arguments, Console console) throws IOException {
        for (Rule rule : Rules.ALL) {
            String level = rule.isOnByDefault() ? rule.defaultSeverity().label() : "off";
            console.out().write("%-27s %-8s %s\n".formatted(rule.id(), level, rule.summary()));
        }
        return PASSED;
    }
}
