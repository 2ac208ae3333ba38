package dev.failpath.terragrunt;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.source.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The rules in the {@code errors} block of a unit, after merging. They apply to the errors of Terraform and of hooks. */
record ErrorRules(List<Rule> retries, List<Rule> ignores) {
    /** What Terragrunt matches is a program's error output and its status. These stand for any failure of a hook, and of Terraform. */
    private static final List<String> ANY_OF_HOOK = List.of("exit status 1", "exit status 22");

    private static final List<String> ANY_OF_TERRAFORM = List.of("Error: q exit status 1", " Error: z exit status 1");

    /** A retry for one of these is meant for what a flaky command prints. */
    private static final List<String> TRANSIENT = Stream.of(
                    "connection reset by peer",
                    "connection refused",
                    "Connection refused",
                    "i/o timeout",
                    "TLS handshake timeout",
                    "Connection timed out",
                    "Could not resolve host",
                    "503 Service Unavailable")
            .map(text -> text + " exit status 1")
            .toList();

    /** One block, with the patterns that a deep merge has given it. */
    record Rule(NamedBlock written, Span at, List<String> patterns) {
        /** The first pattern that matches decides, and one that starts with {@code !} says no. */
        boolean matches(String error) {
            for (String pattern : patterns) {
                boolean isNegated = pattern.startsWith("!");
                try {
                    if (com.google.re2j.Pattern.compile(pattern.substring(isNegated ? 1 : 0))
                            .matcher(error)
                            .find()) {
                        return !isNegated;
                    }
                } catch (com.google.re2j.PatternSyntaxException invalid) {
                    return false;
                }
            }
            return false;
        }

        boolean matchesAll(List<String> errors) {
            return errors.stream().allMatch(this::matches);
        }
    }

    /** In a shallow merge, a unit's {@code errors} block takes the place of the whole included one. */
    static ErrorRules of(ConfigScope config) {
        Map<String, Rule> retries = new LinkedHashMap<>();
        Map<String, Rule> ignores = new LinkedHashMap<>();
        boolean isOverridden = false;
        List<ConfigScope> layers = config.layers();
        for (int i = layers.size() - 1; i >= 0; i--) {
            ConfigScope layer = layers.get(i);
            Block errors = layer.body().block("errors");
            if (errors != null && (!isOverridden || layer.isMergedDeeply())) {
                errors.body()
                        .blocks("retry")
                        .forEach(block -> addBelow(new NamedBlock(block, layer), "retryable_errors", retries));
                errors.body()
                        .blocks("ignore")
                        .forEach(block -> addBelow(new NamedBlock(block, layer), "ignorable_errors", ignores));
                isOverridden = true;
            }
        }
        return new ErrorRules(List.copyOf(retries.values()), List.copyOf(ignores.values()));
    }

    private static void addBelow(NamedBlock block, String argument, Map<String, Rule> rules) {
        Attribute patterns = block.block().body().attribute(argument);
        if (patterns != null) {
            rules.merge(block.name(), new Rule(block, patterns.span(), block.strings(argument)), (above, below) -> {
                Rule shown = below.matchesAll(ANY_OF_TERRAFORM) && argument.equals("ignorable_errors") ? below : above;
                return new Rule(
                        shown.written(),
                        shown.at(),
                        Stream.concat(below.patterns().stream(), above.patterns().stream())
                                .toList());
            });
        }
    }

    /** The blocks that ignore every failure of Terraform, as {@code ".*"} and {@code "Error"} do. */
    List<Rule> ignoringTerraform() {
        return ignores.stream()
                .filter(rule -> rule.matchesAll(ANY_OF_TERRAFORM))
                .toList();
    }

    Optional<Rule> ignoringHooks() {
        return ignores.stream().filter(rule -> rule.matchesAll(ANY_OF_HOOK)).findFirst();
    }

    /** The block that gives a hook another attempt after a passing fault, if there is one. */
    Optional<Rule> retryingHooks() {
        return retries.stream()
                .filter(rule -> TRANSIENT.stream().anyMatch(rule::matches)
                        && ConfigScope.known(rule.written().value("max_attempts"))
                                .filter(Set.of("0", "1")::contains)
                                .isEmpty())
                .findFirst();
    }
}
