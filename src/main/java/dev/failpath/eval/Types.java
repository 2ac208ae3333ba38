package dev.failpath.eval;

import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Converts a value to a variable's type, which also fills in the defaults of {@code optional} attributes. */
public record Types(Scope scope) {
    /** A value that does not fit its type is left as it is. */
    public Value convert(Value value, Expr type) {
        try {
            if (type instanceof Expr.Variable keyword) {
                return primitive(keyword.name(), value, type.span());
            }
            return type instanceof Expr.Call call && !call.arguments().isEmpty()
                    ? collection(call.function(), call.arguments().get(0), value)
                    : value;
        } catch (EvalException misfit) {
            return value;
        }
    }

    static Value primitive(String type, Value value, Span at) {
        if (value instanceof Value.Null || value instanceof Value.Unknown) {
            return value;
        }
        return switch (type) {
            case "string" -> new Value.Str(Values.toText(value, at));
            case "number" -> new Value.Num(Values.toNumber(value));
            case "bool" -> Value.of(Values.toBool(value));
            default -> value;
        };
    }

    private Value collection(String kind, Expr inner, Value value) {
        Map<String, Value> members = new HashMap<>();
        switch (kind) {
            case "list", "set" -> {
                List<Value> items = Values.toItems(value).stream()
                        .map(item -> convert(item, inner))
                        .toList();
                return kind.equals("set") ? Values.toSet(items) : Value.list(items);
            }
            case "map" -> Values.toMembers(value).forEach((key, member) -> members.put(key, convert(member, inner)));
            case "object" -> {
                if (!(inner instanceof Expr.ObjectLiteral attributes)) {
                    return value;
                }
                for (Expr.Entry attribute : attributes.entries()) {
                    String name = Values.toKnownString(Evaluator.evaluate(attribute.key(), scope));
                    members.put(
                            name,
                            attribute(Values.toMembers(value).getOrDefault(name, new Value.Null()), attribute.value()));
                }
            }
            default -> {
                return value;
            }
        }
        return Value.object(members);
    }

    private Value attribute(Value given, Expr type) {
        if (type instanceof Expr.Call call
                && call.function().equals("optional")
                && !call.arguments().isEmpty()) {
            boolean takesDefault =
                    given instanceof Value.Null && call.arguments().size() > 1;
            return convert(
                    takesDefault ? Evaluator.evaluate(call.arguments().get(1), scope) : given,
                    call.arguments().get(0));
        }
        return convert(given, type);
    }
}
