package dev.failpath.terragrunt;

import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a unit's inputs as the values that a root module gets from {@code TF_VAR_*}. Text keeps the place where it was written. */
record InputExpressions(ModuleConfig module, AbsolutePaths paths, Span at) {
    /** An input for which the module has no variable is left out. */
    Map<String, Expr> of(Map<String, Value> inputs) {
        Map<String, Expr> values = new HashMap<>();
        inputs.forEach((name, value) -> {
            Body variable = module.variable(name);
            if (variable != null) {
                values.put(name, passed(value, variable.value("type")));
            }
        });
        return values;
    }

    /** Terragrunt passes a string as it is, and all else as JSON. Terraform parses that only for a variable of a complex type. */
    private Expr passed(Value value, @Nullable Expr type) {
        Expr written = expressionOf(value);
        if (value instanceof Value.Str string && type instanceof Expr.Call) {
            try {
                return Hcl.parseExpression(paths.seenFrom(module.folder(), string.text()));
            } catch (SyntaxException broken) {
                return new Expr.Variable("inputs", at);
            }
        }
        boolean isText = type == null || Expr.keyword(type).equals("string");
        return !isText || value instanceof Value.Str || value instanceof Value.Null || value instanceof Value.Unknown
                ? written
                : new Expr.Call("jsonencode", List.of(written), false, at);
    }

    private Expr expressionOf(Value value) {
        if (value instanceof Value.Str string) {
            return new Expr.StringLiteral(
                    paths.seenFrom(module.folder(), string.text()),
                    string.text().span());
        } else if (value instanceof Value.Num number) {
            return new Expr.NumberLiteral(number.value(), at);
        } else if (value instanceof Value.Bool bool) {
            return new Expr.BoolLiteral(bool.value(), at);
        } else if (value instanceof Value.Seq list) {
            return new Expr.Tuple(list.items().stream().map(this::expressionOf).toList(), at);
        } else if (value instanceof Value.Obj object) {
            return new Expr.ObjectLiteral(
                    object.members().entrySet().stream()
                            .map(member -> new Expr.Entry(
                                    new Expr.StringLiteral(Text.of(member.getKey(), at), at),
                                    expressionOf(member.getValue())))
                            .toList(),
                    at);
        } else if (value instanceof Value.Unknown unknown) {
            // A name that the module does not declare evaluates to an unknown of that name and of any type.
            return unknown.type().equals(Type.STRING)
                            || unknown.hole().varies()
                            || unknown.hole().sensitive()
                    ? new Expr.StringLiteral(Text.of(unknown.hole(), at), at)
                    : new Expr.Variable(unknown.hole().name(), at);
        }
        return new Expr.NullLiteral(at);
    }
}
