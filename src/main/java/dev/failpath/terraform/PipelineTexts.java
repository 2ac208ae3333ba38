package dev.failpath.terraform;

import dev.failpath.eval.Assumption;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.ScopeFiles;
import dev.failpath.eval.Value;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The YAML that a module hands to Harness's provider. */
public final class PipelineTexts {
    public static final String PROVIDER = "harness_platform_";

    private static final Map<String, String> ARGUMENTS =
            Map.of(PROVIDER + "pipeline", "yaml", PROVIDER + "template", "template_yaml");

    private PipelineTexts() {}

    /** Each different text once. One that is wholly unknown is left out. */
    public static List<Text> in(ModuleConfig module, List<Placement> placements) {
        Set<Text> texts = new LinkedHashSet<>();
        for (Placement placement : placements) {
            for (Assumption assumption : List.of(Assumption.CONDITIONS_HOLD, Assumption.CONDITIONS_FAIL)) {
                ModuleScope.of(placement, assumption, path -> {})
                        .forEach(scope -> module.resources().forEach(resource -> add(resource, scope, texts)));
            }
        }
        return List.copyOf(texts);
    }

    private static void add(Resource resource, ModuleScope scope, Set<Text> texts) {
        String argument = ARGUMENTS.get(resource.type());
        if (argument == null) {
            return;
        }
        for (InstanceScope instance : InstanceScope.allOf(resource.body(), scope)) {
            if (ModuleScope.valueOf(resource.body().value(argument), instance) instanceof Value.Str yaml
                    && yaml.text().stripTrailing().onlyHole() == null) {
                texts.add(yaml.text());
            }
        }
    }

    /** A file as {@code templatefile} would render it with unknown variables. Empty if it is no such template. */
    public static Optional<Text> rendered(SourceFile template) {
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
                return Assumption.CONDITIONS_HOLD;
            }
        };
        try {
            return Evaluator.evaluate(Hcl.parseTemplate(Text.written(template.whole())), unknowns)
                            instanceof Value.Str text
                    ? Optional.of(text.text())
                    : Optional.empty();
        } catch (SyntaxException noTemplate) {
            return Optional.empty();
        }
    }
}
