package dev.failpath.eval;

import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Ordering;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Converts a value to a variable's type, which also fills in the defaults of {@code optional} attributes. */
public record TypeConstraints(Scope scope) {
    /**
     * Converts a value to the type that a {@code type} argument declares. A value that does not fit is returned as it
     * is.
     */
    public Value convert(Value value, Expr type) {
        try {
            // In a `.tf.json` file the type is a string.
            Expr constraint = type instanceof Expr.StringLiteral quoted ? Hcl.parseExpression(quoted.text()) : type;
            return new Conversion(type.span()).convertOrKeep(withDefaults(value, constraint), typeOf(constraint));
        } catch (SyntaxException noType) {
            return value;
        } catch (EvalException tooLarge) {
            List<Value> inputs = new ArrayList<>(tooLarge.limitHoles());
            inputs.add(value);
            return Values.unknownFrom(
                    "value at " + type.span().line() + ":" + type.span().column(), inputs);
        }
    }

    /** The element of a {@code map(object(...))} that sets no attribute, and so has the {@code optional} defaults. */
    public Optional<Value> defaultElement(Expr type) {
        return type instanceof Expr.Call collection
                        && collection.arguments().size() == 1
                        && collection.arguments().get(0) instanceof Expr.Call element
                        && element.function().equals("object")
                ? Optional.of(withDefaults(Value.object(Map.of()), element))
                : Optional.empty();
    }

    private static Type typeOf(Expr constraint) {
        if (!(constraint instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return switch (Expr.keyword(constraint)) {
                case "string" -> Type.STRING;
                case "number" -> Type.NUMBER;
                case "bool" -> Type.BOOL;
                case "list" -> Type.listOf(Type.DYNAMIC);
                case "map" -> Type.mapOf(Type.DYNAMIC);
                default -> Type.DYNAMIC;
            };
        }
        Expr inner = call.arguments().get(0);
        if (call.function().equals("object") && inner instanceof Expr.ObjectLiteral object) {
            SortedMap<String, Type> attributes = new TreeMap<>(Ordering.STRINGS);
            object.entries().forEach(entry -> attributes.put(Expr.keyword(entry.key()), typeOf(entry.value())));
            return new Type.ObjectOf(attributes);
        }
        if (call.function().equals("tuple") && inner instanceof Expr.Tuple tuple) {
            return new Type.TupleOf(
                    tuple.items().stream().map(TypeConstraints::typeOf).toList());
        }
        return switch (call.function()) {
            case "list" -> Type.listOf(typeOf(inner));
            case "set" -> Type.setOf(typeOf(inner));
            case "map" -> Type.mapOf(typeOf(inner));
            case "optional" -> typeOf(inner);
            default -> Type.DYNAMIC;
        };
    }

    /** Gives each optional attribute that is absent or null its default, or null if it has none. */
    private Value withDefaults(Value value, Expr constraint) {
        if (!(constraint instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return value;
        }
        Expr inner = call.arguments().get(0);
        if (call.function().equals("optional")) {
            boolean takesDefault =
                    value instanceof Value.Null && call.arguments().size() > 1;
            Value given = takesDefault ? Evaluator.evaluate(call.arguments().get(1), scope) : value;
            return takesDefault ? convert(given, inner) : withDefaults(given, inner);
        }
        if (!hasObject(inner) && !call.function().equals("object")) {
            return value;
        }
        if (value instanceof Value.Seq sequence && !sequence.items().isEmpty()) {
            List<Value> items = new ArrayList<>();
            for (Value item : sequence.items()) {
                items.add(withDefaults(
                        item,
                        inner instanceof Expr.Tuple tuple
                                        && items.size() < tuple.items().size()
                                ? tuple.items().get(items.size())
                                : inner));
            }
            return Value.tuple(items);
        }
        if (value instanceof Value.Unknown unknown) {
            // The unknown's own type may lack the optional attributes, so the type is dropped.
            return new Value.Unknown(unknown.hole());
        }
        return value instanceof Value.Obj object ? membersWithDefaults(object, inner) : value;
    }

    private Value membersWithDefaults(Value.Obj object, Expr inner) {
        Map<String, Value> members = new HashMap<>(object.members());
        if (!(inner instanceof Expr.ObjectLiteral attributes)) {
            members.replaceAll((key, member) -> withDefaults(member, inner));
            return Value.object(members);
        }
        for (Expr.Entry attribute : attributes.entries()) {
            String name = Expr.keyword(attribute.key());
            members.put(name, withDefaults(members.getOrDefault(name, new Value.Null()), attribute.value()));
        }
        return Value.object(members);
    }

    private static boolean hasObject(Expr constraint) {
        return constraint instanceof Expr.Call call
                ? call.function().equals("object") || call.arguments().stream().anyMatch(TypeConstraints::hasObject)
                : constraint instanceof Expr.Tuple tuple
                        && tuple.items().stream().anyMatch(TypeConstraints::hasObject);
    }
}
