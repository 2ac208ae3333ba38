package dev.failpath.terraform;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.Value;
import dev.failpath.hcl.Body;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The few resource attributes that follow from the configuration alone, and that carry scripts or their inputs. */
final class Attributes {
    private Attributes() {}

    /** Null if only the provider can tell. */
    static @Nullable Value known(String address, Body body, String name, Scope scope) {
        String type = address.substring(0, Math.max(0, address.lastIndexOf('.')));
        return switch (type + "." + name) {
            case "null_resource.triggers",
                    "terraform_data.input",
                    "terraform_data.triggers_replace",
                    "local_file.filename",
                    "local_file.content" -> ModuleScope.valueOf(body.value(name), scope);
            case "terraform_data.output" -> ModuleScope.valueOf(body.value("input"), scope);
            case "data.template_file.rendered", "template_file.rendered" -> rendered(body, scope);
            default -> null;
        };
    }

    private static @Nullable Value rendered(Body body, Scope scope) {
        Value variables = ModuleScope.valueOf(body.value("vars"), scope);
        return ModuleScope.valueOf(body.value("template"), scope) instanceof Value.Str template
                ? Evaluator.render(template.text(), variables == null ? Value.object(Map.of()) : variables, scope)
                : null;
    }
}
