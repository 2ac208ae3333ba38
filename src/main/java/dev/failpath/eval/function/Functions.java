package dev.failpath.eval.function;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls Terraform's functions. One that is not modelled, or whose arguments are not known enough, gives an unknown. */
public final class Functions {
    private static final Set<String> DIFFERENT_EACH_RUN = Set.of("timestamp", "plantimestamp", "uuid", "bcrypt");

    private Functions() {}

    /** Every built-in function of Terraform and OpenTofu, modelled or not. */
    public static List<String> names() {
        return List.of("""
                abs abspath alltrue anytrue base64decode base64encode base64gunzip base64gzip base64sha256 \
                base64sha512 basename bcrypt can ceil chomp chunklist cidrcontains cidrhost cidrnetmask cidrsubnet \
                cidrsubnets coalesce coalescelist compact concat contains convert csvdecode dirname distinct element \
                endswith ephemeralasnull file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset \
                filesha1 filesha256 filesha512 flatten floor format formatdate formatlist indent index issensitive \
                join jsondecode jsonencode keys length log lookup lower matchkeys max md5 merge min nonsensitive one \
                parseint pathexpand plantimestamp pow range regex regexall replace reverse rsadecrypt sensitive \
                setintersection setproduct setsubtract setunion sha1 sha256 sha512 signum slice sort split \
                startswith strcontains strrev substr sum templatefile templatestring textdecodebase64 \
                textencodebase64 timeadd timecmp timestamp title tobool tolist tomap tonumber toset tostring \
                transpose trim trimprefix trimspace trimsuffix try upper urldecode urlencode uuid uuidv5 values \
                yamldecode yamlencode zipmap""".split(" "));
    }

    public static Value call(Expr.Call call, Evaluator evaluator) {
        String name = call.function().startsWith("core::") ? call.function().substring(6) : call.function();
        if (name.equals("try")) {
            return firstThatWorks(call.arguments(), evaluator);
        }
        if (name.equals("can") && call.arguments().size() == 1) {
            return evaluator.firstValid(() -> can(call.arguments().get(0), evaluator), () -> Value.of(false));
        }
        if (DIFFERENT_EACH_RUN.contains(name)) {
            return new Value.Unknown(Hole.varying(name + "()"));
        }
        List<Value> values = new ArrayList<>(evaluator.values(call.arguments()));
        try {
            if (call.expandsLast()) {
                values.addAll(Values.toItems(values.get(values.size() - 1)));
                values.remove(call.arguments().size() - 1);
            }
            Signature signature = Signature.of(name);
            Arguments.require(values.size() >= signature.fewest() && values.size() <= signature.most());
            Value result = modelled(name, new Arguments(values, call.span(), evaluator));
            // The function may refuse what an unknown part turns out to be.
            if (evaluator.isInTry() && !values.stream().allMatch(Values::isDecided) && !onlySelects(name)) {
                evaluator.noteDoubt();
            }
            return result != null ? evaluator.settled(result) : unknown(name, values);
        } catch (EvalException failed) {
            if (failed.isCertain()) {
                throw failed;
            }
            if (failed.marks().isEmpty()) {
                return unknown(name, values);
            }
            evaluator.notePassed(failed);
            evaluator.spend(Value.LARGEST);
            values.addAll(failed.marks());
            return Values.unknownFrom(name + "()", values);
        }
    }

    private static Value firstThatWorks(List<Expr> attempts, Evaluator evaluator) {
        if (attempts.isEmpty()) {
            throw EvalException.invalid("no expression succeeded");
        }
        if (attempts.size() == 1 && !evaluator.isInTry()) {
            return evaluator.value(attempts.get(0));
        }
        int doubts = evaluator.doubts();
        Value result = evaluator.ifValid(attempts.get(0));
        if (result == null) {
            return firstThatWorks(attempts.subList(1, attempts.size()), evaluator);
        }
        if (result instanceof Value.Unknown unknown) {
            return new Value.Unknown(unknown.hole());
        }
        return evaluator.doubts() == doubts || evaluator.assumes() ? result : unknown("try", List.of(result));
    }

    private static Value can(Expr attempt, Evaluator evaluator) {
        int doubts = evaluator.doubts();
        Value result = evaluator.value(attempt);
        if (evaluator.doubts() == doubts) {
            return Value.of(true);
        }
        // The name tells one unknown condition from another, so a known result would not do for it.
        return Values.unknownFrom(
                "can("
                        + (Values.isKnown(result)
                                ? Values.show(Evaluator.unknownAt(attempt.span()))
                                : Values.show(result))
                        + ")",
                List.of(result),
                Type.BOOL);
    }

    /** These do not look at the elements of a collection. */
    private static boolean onlySelects(String function) {
        return switch (function) {
            case "length", "keys", "values", "element", "slice", "reverse", "merge" -> true;
            default -> false;
        };
    }

    private static Value unknown(String name, List<Value> values) {
        return Values.unknownFrom(
                Values.show(values, name + "(", ")"), values, Signature.of(name).result());
    }

    private static @Nullable Value modelled(String name, Arguments arguments) {
        Value result = StringFunctions.call(name, arguments);
        result = result != null ? result : CollectionFunctions.call(name, arguments);
        result = result != null ? result : MapFunctions.call(name, arguments);
        result = result != null ? result : SetFunctions.call(name, arguments);
        result = result != null ? result : HashFunctions.call(name, arguments);
        result = result != null ? result : ScalarFunctions.call(name, arguments);
        result = result != null ? result : FileFunctions.call(name, arguments);
        result = result != null ? result : AssertFunctions.call(name, arguments);
        return result != null ? result : EncodingFunctions.call(name, arguments);
    }
}
