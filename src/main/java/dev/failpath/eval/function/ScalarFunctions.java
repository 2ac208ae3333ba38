package dev.failpath.eval.function;

import dev.failpath.eval.value.Arithmetic;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions on numbers, addresses, types and sensitivity. */
final class ScalarFunctions {
    private ScalarFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "abs" -> absolute(Values.toNum(args.get(0)));
            case "ceil" -> Arithmetic.whole(Values.toNum(args.get(0)), RoundingMode.CEILING);
            case "floor" -> Arithmetic.whole(Values.toNum(args.get(0)), RoundingMode.FLOOR);
            case "min" -> reduce(args.all(), BinaryOperator.minBy(Arithmetic::compare));
            case "max" -> reduce(args.all(), BinaryOperator.maxBy(Arithmetic::compare));
            case "sum" ->
                reduce(args.items(0), (sum, next) -> {
                    args.context().spend(Arithmetic.costOf(sum));
                    return Arithmetic.apply("+", sum, next);
                });
            case "tostring" -> args.as(0, Type.STRING);
            case "tonumber" -> args.as(0, Type.NUMBER);
            case "tobool" -> args.as(0, Type.BOOL);
            case "sensitive" -> secret(args);
            case "nonsensitive" -> Values.mapHoles(args.get(0), hole -> hole.withSensitive(false));
            case "cidrhost" -> args.computed(Cidr.parse(args.string(0)).host(args.integer(1)));
            case "cidrnetmask" -> args.computed(Cidr.parse(args.string(0)).netmask());
            case "cidrsubnet" -> args.computed(Cidr.parse(args.string(0)).subnet(args.integer(1), args.integer(2)));
            default -> null;
        };
    }

    /** Implements {@code sensitive}. The hole's name gives the position of the call, and nothing of the value. */
    private static Value secret(FunctionArguments args) {
        Value unknown = Value.unknown(
                "secret at " + args.span().line() + ":" + args.span().column());
        return Values.mapHoles(unknown, hole -> hole.withSensitive(true));
    }

    private static Value absolute(Value.Num number) {
        return new Value.Num(number.value().abs(), number.bits(), Type.NUMBER);
    }

    private static Value reduce(List<Value> numbers, BinaryOperator<Value.Num> combine) {
        return numbers.stream()
                .map(Values::toNum)
                .reduce(combine)
                .orElseThrow(() -> EvalException.invalid("there are no numbers"));
    }
}
