package dev.failpath.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.ModuleScope;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the evaluator against a real engine, on generated expressions: the same value and type, or the same failure. */
class RealExpressionsTest {
    private static final int FIRST_SEED = Integer.getInteger("failpath.firstExpression", 0);
    private static final int EXPRESSIONS = Integer.getInteger("failpath.expressions", 1000);
    private static final int BATCH = 1000;
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @TempDir
    Path scratch;

    private String engine;
    private final List<String> differences = new ArrayList<>();
    /** For each outermost function, whether the evaluator gave each of the values that the engine gave. */
    private final Map<String, List<Boolean>> answers = new TreeMap<>();

    private int withAllInputs;
    private int decided;
    private int failing;

    /** An expression, and what the engine made of it. */
    private record Case(int seed, String expression, JsonNode value, String type) {}

    @Test
    void agreesOnEveryExpression() throws IOException {
        engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        boolean shortCircuits = console(scratch, "can(false && [][0])").strip().equals("true");

        for (int first = FIRST_SEED; first < FIRST_SEED + EXPRESSIONS; first += BATCH) {
            compare(first, Math.min(BATCH, FIRST_SEED + EXPRESSIONS - first), new ExpressionGenerator(shortCircuits));
        }

        System.out.printf(
                "%d expressions, %d differences; of %d with all inputs given, %d decided, %d of them as failures%n",
                EXPRESSIONS, differences.size(), withAllInputs, decided, failing);
        assertThat(differences.size()).as(String.join("\n", differences)).isZero();
        assertThat(decided).as("decided").isGreaterThan(withAllInputs * 9 / 10);
        assertThat(failing).as("failures").isLessThan(decided / 2);
        answers.values().removeIf(given -> given.size() < 3 || Collections.frequency(given, true) * 3 >= given.size());
        assertThat(answers.keySet()).as("functions that are mostly unknown").isEmpty();
    }

    /** A case is a tuple of the value, or an empty one if the expression fails. */
    private void compare(int firstSeed, int count, ExpressionGenerator generator) throws IOException {
        Path folder = scratch.toRealPath().resolve("from" + firstSeed);
        List<String> written = IntStream.range(firstSeed, firstSeed + count)
                .mapToObj(generator::expression)
                .toList();
        ExpressionGenerator.FILES.forEach((name, text) -> Samples.write(folder, name, text));
        Samples.write(folder, "hidden.auto.tfvars", generator.hiddenValues.toString());
        Samples.write(
                folder,
                "main.tf",
                written.stream()
                        .map(expression -> "try([" + expression + "], []),\n")
                        .collect(Collectors.joining("", "locals {\ncases = [\n", "]\n}\n" + generator.variables)));
        List<String> values = console(folder, "[for c in local.cases : try(base64encode(jsonencode(c)), null)]")
                .lines()
                .filter(line -> line.matches("  \\S.*,"))
                .map(String::strip)
                .toList();
        List<String> types = Stream.of(console(folder, "type(local.cases)").split("\n    (?=[a-z])", -1))
                .skip(1)
                .map(type -> type.replaceAll("\n]\\)\\s*$", "").replaceAll("[\\s,\"]", ""))
                .toList();
        assertThat(values).hasSize(count);
        assertThat(types).hasSize(count);

        ModuleScope scope = ExpressionsTest.scopeOf(folder, Assumption.NONE);
        // Here every variable is unknown, and has only its declared type.
        ModuleScope forAnyInput = ModuleScope.forAnyInput(scope.module());
        List<Expr> cases = ((Expr.Tuple) scope.module().locals().get("cases")).items();
        for (int i = 0; i < count; i++) {
            // The engine itself leaves a few values unknown, and cannot write an infinity as JSON.
            if (values.get(i).startsWith("\"")) {
                JsonNode real = JSON.readTree(
                        new String(Base64.getDecoder().decode(values.get(i).replaceAll("[\",]", "")), UTF_8));
                Case expected = new Case(firstSeed + i, written.get(i), real, types.get(i));
                judge(expected, Evaluator.evaluate(cases.get(i), forAnyInput));
                count(expected, judge(expected, Evaluator.evaluate(cases.get(i), scope)));
            }
        }
    }

    /** Notes a difference, and returns whether the evaluator has decided both the value and its type. */
    private boolean judge(Case real, Value ours) {
        String type = nameOf(ours.type());
        boolean isDecided = Values.isKnown(ours) && !type.contains("undecided");
        if (!fits(ours, real.value())
                || (isDecided && !type.replaceAll("[\\s,\"]", "").equals(real.type()))) {
            differences.add("%s%n  but ours is %s of %s".formatted(real, Values.show(ours), type));
        }
        return isDecided;
    }

    private void count(Case real, boolean isDecided) {
        if (ExpressionGenerator.hidesValues(real.seed())) {
            return;
        }
        withAllInputs++;
        decided += isDecided ? 1 : 0;
        if (real.value().isEmpty()) {
            failing += isDecided ? 1 : 0;
        } else {
            answers.computeIfAbsent(real.expression().replaceFirst("\\W.*", ""), unused -> new ArrayList<>())
                    .add(isDecided);
        }
    }

    /** An unknown stands for any value, and a hole for any characters. */
    private static boolean fits(Value ours, JsonNode real) {
        if (ours instanceof Value.Seq list) {
            return real.isArray()
                    && real.size() == list.items().size()
                    && IntStream.range(0, real.size())
                            .allMatch(i -> fits(list.items().get(i), real.get(i)));
        }
        if (ours instanceof Value.Obj map) {
            return real.isObject()
                    && real.size() == map.members().size()
                    && map.members().entrySet().stream()
                            .allMatch(member ->
                                    real.has(member.getKey()) && fits(member.getValue(), real.get(member.getKey())));
        }
        if (ours instanceof Value.Str string) {
            String pattern = Stream.of(Normalizer.normalize(string.text().chars(), Normalizer.Form.NFC)
                            .split("" + Text.HOLE, -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*", "(?s)", ""));
            return real.isTextual() && real.asText().matches(pattern);
        }
        if (ours instanceof Value.Unknown || ours instanceof Value.Null) {
            return ours instanceof Value.Unknown || real.isNull();
        }
        if (real.isTextual()) {
            return ours.type().equals(Type.UNDECIDED) && real.asText().equals(Values.toKnownString(ours));
        }
        return ours instanceof Value.Num number
                ? real.isNumber() && real.decimalValue().compareTo(number.value()) == 0
                : real.isBoolean() && real.asBoolean() == Values.toBool(ours);
    }

    /** As the console's {@code type} function writes it. */
    private static String nameOf(Type type) {
        if (type instanceof Type.CollectionOf collection) {
            return collection.kind().name().toLowerCase(Locale.ROOT) + "(" + nameOf(collection.element()) + ")";
        }
        if (type instanceof Type.TupleOf tuple) {
            return tuple.elements().stream()
                    .map(RealExpressionsTest::nameOf)
                    .collect(Collectors.joining(", ", "tuple([", "])"));
        }
        if (type instanceof Type.ObjectOf object) {
            return object.attributes().entrySet().stream()
                    .map(attribute -> attribute.getKey() + ": " + nameOf(attribute.getValue()))
                    .collect(Collectors.joining(", ", "object({", "})"));
        }
        return type.toString().toLowerCase(Locale.ROOT);
    }

    private String console(Path folder, String expression) {
        Samples.Finished run = Samples.exec(
                folder,
                "sh",
                "-c",
                "echo \"$1\" | CHECKPOINT_DISABLE=1 \"$0\" console -no-color 2> errors.log || { cat errors.log; exit 1; }",
                engine,
                expression);
        assertThat(run.status()).as(run.output()).isZero();
        // OpenTofu prints its warnings ahead of the result.
        return run.output().replaceFirst("(?ms)\\A.*?^(?=\\[$|tuple\\(|true$|false$)", "");
    }
}
