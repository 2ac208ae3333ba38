package dev.failpath.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions on numbers, addresses, types and sensitivity. */
final class ScalarFunctions {
    private ScalarFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "abs" -> new Value.Num(Values.toNumber(in.get(0)).abs());
            case "ceil" -> new Value.Num(Values.toNumber(in.get(0)).setScale(0, RoundingMode.CEILING));
            case "floor" -> new Value.Num(Values.toNumber(in.get(0)).setScale(0, RoundingMode.FLOOR));
            case "min" -> reduce(in.all(), BigDecimal::min);
            case "max" -> reduce(in.all(), BigDecimal::max);
            case "sum" -> reduce(in.items(0), BigDecimal::add);
            case "tostring" -> Types.primitive("string", in.get(0), in.span());
            case "tonumber" -> Types.primitive("number", in.get(0), in.span());
            case "tobool" -> Types.primitive("bool", in.get(0), in.span());
            case "sensitive" -> secret(in);
            case "nonsensitive" -> Values.mapHoles(in.get(0), hole -> hole.withSensitive(false));
            case "cidrhost" -> in.computed(Cidr.parse(in.string(0)).host(in.integer(1)));
            case "cidrnetmask" -> in.computed(Cidr.parse(in.string(0)).netmask());
            case "cidrsubnet" -> in.computed(Cidr.parse(in.string(0)).subnet(in.integer(1), in.integer(2)));
            default -> null;
        };
    }

    /** The name says where the secret was made, and nothing of what it is. */
    private static Value secret(Arguments in) {
        Value unknown =
                Value.unknown("secret at " + in.span().line() + ":" + in.span().column());
        return Values.mapHoles(unknown, hole -> hole.withSensitive(true));
    }

    private static Value reduce(List<Value> numbers, BinaryOperator<BigDecimal> combine) {
        return new Value.Num(numbers.stream()
                .map(Values::toNumber)
                .reduce(combine)
                .orElseThrow(() -> EvalException.invalid("there are no numbers")));
    }
}
