package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.Limit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Resource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Evaluates the pipeline and template YAML that a module passes to Harness's provider. */
public final class PipelineTexts {
    public static final String PROVIDER = "harness_platform_";

    private static final Map<String, String> ARGUMENTS =
            Map.of(PROVIDER + "pipeline", "yaml", PROVIDER + "template", "template_yaml");

    private PipelineTexts() {}

    /**
     * Each different YAML text in a module, apart from texts that are wholly unknown. Where a limit has left texts out,
     * the list has a text that is only a hole marked with that {@link Limit}.
     */
    public static List<Text> in(ModuleConfig module, List<CallChain> chains) {
        Set<Text> texts = new LinkedHashSet<>();
        Choices choices = new Choices();
        VariantScopes scopes = new VariantScopes(choices, path -> {});
        for (CallChain chain : chains) {
            for (Resource resource : module.resources()) {
                String argument = ARGUMENTS.get(resource.type());
                Expr yaml = argument == null ? null : resource.body().value(argument);
                if (yaml != null) {
                    InstanceScope instance = InstanceScope.chosen(resource.body(), scopes.of(chain));
                    addVariants(choices, yaml.span(), texts, () -> {
                        EnablingConditions.require(resource.body(), instance.module(), choices);
                        return Evaluator.evaluate(yaml, instance);
                    });
                }
            }
        }
        return List.copyOf(texts);
    }

    private static void addVariants(Choices choices, Span at, Set<Text> texts, Supplier<Value> yaml) {
        Exploration variants = new Exploration(choices);
        while (variants.next()) {
            Value value = yaml.get();
            if (value instanceof Value.Str || value instanceof Value.Unknown) {
                Text text = Values.toText(value, at);
                if (text.stripTrailing().onlyHole() == null) {
                    texts.add(text);
                }
                Limit.in(text).ifPresent(limit -> texts.add(Text.of(limit.hole("yaml"), at)));
            }
        }
        variants.limits().forEach(limit -> texts.add(Text.of(limit.hole("yaml"), at)));
    }

    /**
     * The texts that {@code templatefile} may render from a file with unknown variables, in the form of {@link #in}.
     * Empty if the file is no valid template.
     */
    public static List<Text> rendered(SourceFile template) {
        Choices choices = new Choices();
        Scope unknowns = new Scope() {
            @Override
            public Value root(String name) {
                return Value.unknown(name);
            }

            @Override
            public ScopeFiles files() {
                return ScopeFiles.NONE;
            }

            @Override
            public Assumption assumption() {
                return choices;
            }
        };
        try {
            Expr parsed = Hcl.parseTemplate(Text.written(template.whole()));
            Set<Text> texts = new LinkedHashSet<>();
            addVariants(choices, new Span(template, 0, 0), texts, () -> Evaluator.evaluate(parsed, unknowns));
            return List.copyOf(texts);
        } catch (SyntaxException noTemplate) {
            return List.of();
        }
    }
}
