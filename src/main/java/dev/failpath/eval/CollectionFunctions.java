package dev.failpath.eval;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Functions on lists, sets and maps. */
final class CollectionFunctions {
    /** Terraform's own limit. */
    private static final int LONGEST_RANGE = 1024;

    private CollectionFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "length" -> Value.of(length(in));
            case "concat" -> Value.list(concat(in));
            case "compact" -> compact(in);
            case "flatten" -> Value.list(flatten(in.assumedItems(0), in));
            case "distinct" -> Value.list(Values.distinct(in.decidedItems(0)));
            case "sort" -> sort(in);
            case "reverse" -> reverse(in.items(0));
            case "slice" -> slice(in.items(0), in.integer(1), in.integer(2));
            case "element" -> element(in.items(0), in.integer(1));
            case "one" -> one(in.items(0));
            case "index" -> index(in);
            case "contains" -> contains(in);
            case "range" -> range(in);
            case "alltrue" -> fold("&&", in.items(0), true);
            case "anytrue" -> fold("||", in.items(0), false);
            case "coalesce" -> coalesce(in);
            case "coalescelist" -> coalesceList(in);
            case "keys" -> in.computed(List.copyOf(in.members(0).keySet()));
            case "values" -> Value.list(List.copyOf(in.members(0).values()));
            case "lookup" -> lookup(in);
            case "merge" -> merge(in);
            case "zipmap" -> zip(in.items(0), in.items(1));
            case "tolist" -> in.get(0) instanceof Value.Seq list ? Value.list(ofOneType(list.items(), in)) : in.get(0);
            case "tomap" -> in.get(0);
            case "toset" ->
                in.get(0) instanceof Value.Seq ? Values.toSet(ofOneType(in.decidedItems(0), in)) : in.get(0);
            case "setunion" -> Values.toSet(Values.toItems(Arguments.requireKnown(Value.list(concat(in)))));
            case "setsubtract" -> filterByOthers(in, false);
            case "setintersection" -> filterByOthers(in, true);
            case "setproduct" -> product(in);
            default -> null;
        };
    }

    private static int length(Arguments in) {
        if (in.get(0) instanceof Value.Obj object) {
            return object.members().size();
        }
        return in.get(0) instanceof Value.Str
                ? StringFunctions.graphemes(in.string(0)).size()
                : in.items(0).size();
    }

    /** Beside a string, numbers and bools become strings. */
    private static List<Value> ofOneType(List<Value> items, Arguments in) {
        return items.stream().noneMatch(Value.Str.class::isInstance)
                ? items
                : items.stream()
                        .map(item -> Types.primitive("string", item, in.span()))
                        .toList();
    }

    private static List<Value> concat(Arguments in) {
        List<Value> all = new ArrayList<>();
        for (int i = 0; i < in.count(); i++) {
            all.addAll(in.assumedItems(i));
        }
        return all;
    }

    private static Value compact(Arguments in) {
        return Value.list(in.assumedItems(0).stream()
                .filter(item -> !isBlank(item, in))
                .<Value>map(item -> new Value.Str(Values.toText(item, in.span())))
                .toList());
    }

    private static boolean isBlank(Value item, Arguments in) {
        if (!in.assumes() && !Operators.hasKnownCharacter(item)) {
            Arguments.requireKnown(item);
        }
        return item instanceof Value.Null
                || (item instanceof Value.Str string && string.text().isEmpty());
    }

    private static List<Value> flatten(List<Value> items, Arguments in) {
        List<Value> flat = new ArrayList<>();
        for (Value item : items) {
            if (item instanceof Value.Seq inner) {
                flat.addAll(flatten(inner.items(), in));
            } else {
                flat.add(item instanceof Value.Unknown && !in.assumes() ? Arguments.requireKnown(item) : item);
            }
        }
        return flat;
    }

    private static Value sort(Arguments in) {
        return Value.list(in.items(0).stream()
                .<Value>map(item -> new Value.Str(Values.toText(Arguments.requireKnown(item), in.span())))
                .sorted(Comparator.comparing(Values::toKnownString))
                .toList());
    }

    private static Value reverse(List<Value> items) {
        List<Value> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return Value.list(reversed);
    }

    private static Value slice(List<Value> items, int from, int to) {
        require(from >= 0 && from <= to && to <= items.size());
        return Value.list(items.subList(from, to));
    }

    private static Value element(List<Value> items, int index) {
        require(!items.isEmpty());
        return items.get(Math.floorMod(index, items.size()));
    }

    private static Value one(List<Value> items) {
        require(items.size() <= 1);
        return items.isEmpty() ? new Value.Null() : items.get(0);
    }

    private static Value index(Arguments in) {
        Arguments.requireKnown(Value.list(in.all()));
        int found = in.items(0).stream().map(Values::show).toList().indexOf(Values.show(in.get(1)));
        require(found >= 0);
        return Value.of(found);
    }

    private static Value contains(Arguments in) {
        in.evaluator().spend((long) in.items(0).size() * in.get(1).weight());
        return fold(
                "||",
                in.items(0).stream()
                        .map(item -> Operators.binary("==", item, in.get(1)))
                        .toList(),
                false);
    }

    private static Value fold(String operator, List<Value> items, boolean whenEmpty) {
        Value result = Value.of(whenEmpty);
        for (Value item : items) {
            result = Operators.binary(operator, result, item instanceof Value.Null ? Value.of(false) : item);
        }
        return result;
    }

    private static Value range(Arguments in) {
        BigDecimal start = in.count() > 1 ? Values.toNumber(in.get(0)) : BigDecimal.ZERO;
        BigDecimal limit = Values.toNumber(in.get(in.count() > 1 ? 1 : 0));
        BigDecimal step =
                in.count() > 2 ? Values.toNumber(in.get(2)) : BigDecimal.valueOf(limit.compareTo(start) < 0 ? -1 : 1);
        List<Value> numbers = new ArrayList<>();
        for (BigDecimal next = start; limit.compareTo(next) == step.signum(); next = next.add(step)) {
            numbers.add(new Value.Num(next));
            if (numbers.size() > LONGEST_RANGE) {
                throw EvalException.past(
                        new Limit("a `range` in it is longer than Terraform's limit of " + LONGEST_RANGE));
            }
        }
        return Value.list(numbers);
    }

    private static Value coalesce(Arguments in) {
        return in.all().stream()
                .filter(item -> item instanceof Value.Seq || item instanceof Value.Obj || !isBlank(item, in))
                .findFirst()
                .orElseThrow(() -> EvalException.invalid("all arguments are empty"));
    }

    private static Value coalesceList(Arguments in) {
        return in.all().stream()
                .filter(list ->
                        !(list instanceof Value.Null) && !Values.toItems(list).isEmpty())
                .findFirst()
                .orElseThrow(() -> EvalException.invalid("all lists are empty"));
    }

    private static Value lookup(Arguments in) {
        Value found = in.members(0).get(in.string(1));
        return found != null ? found : in.get(2);
    }

    private static Value merge(Arguments in) {
        Map<String, Value> merged = new HashMap<>();
        for (Value map : in.all()) {
            if (!(map instanceof Value.Null)) {
                merged.putAll(Values.toMembers(map));
            }
        }
        return Value.object(merged);
    }

    private static Value zip(List<Value> keys, List<Value> values) {
        require(keys.size() == values.size());
        Map<String, Value> members = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            members.put(Values.toKnownString(keys.get(i)), values.get(i));
        }
        return Value.object(members);
    }

    private static Value filterByOthers(Arguments in, boolean keepsShared) {
        Arguments.requireKnown(Value.list(in.all()));
        List<Value> kept = new ArrayList<>(in.items(0));
        for (int i = 1; i < in.count(); i++) {
            Set<String> other = in.items(i).stream().map(Values::show).collect(Collectors.toSet());
            kept.removeIf(item -> other.contains(Values.show(item)) != keepsShared);
        }
        return Values.toSet(kept);
    }

    private static Value product(Arguments in) {
        List<List<Value>> rows = List.of(List.of());
        for (int i = 0; i < in.count(); i++) {
            long weight = (long) rows.size() * in.items(i).size() * (i + 2);
            if (weight > Value.LARGEST) {
                throw EvalException.tooLarge();
            }
            in.evaluator().spend(weight * 5);
            List<List<Value>> longer = new ArrayList<>();
            for (List<Value> row : rows) {
                for (Value item : in.items(i)) {
                    List<Value> extended = new ArrayList<>(row);
                    extended.add(item);
                    longer.add(extended);
                }
            }
            rows = longer;
        }
        return Value.list(rows.stream().<Value>map(Value::list).toList());
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw EvalException.invalid("an argument is out of range");
        }
    }
}
