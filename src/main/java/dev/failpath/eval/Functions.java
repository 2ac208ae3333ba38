package dev.failpath.eval;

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

    static Value call(Expr.Call call, Evaluator evaluator) {
        String name = call.function().startsWith("core::") ? call.function().substring(6) : call.function();
        if (name.equals("try")) {
            return firstThatWorks(call.arguments(), evaluator);
        }
        if (name.equals("can") && call.arguments().size() == 1) {
            return evaluator.firstValid(
                    () -> can(evaluator.value(call.arguments().get(0))), () -> Value.of(false));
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
            Value result = modelled(name, new Arguments(values, call.span(), evaluator));
            return result != null ? result : unknown(name, values);
        } catch (EvalException failed) {
            if (failed.isCertain()) {
                throw failed;
            }
            if (failed.marks().isEmpty()) {
                return unknown(name, values);
            }
            evaluator.spend(Value.LARGEST);
            values.addAll(failed.marks());
            return Values.unknownFrom(name + "()", values);
        }
    }

    private static Value firstThatWorks(List<Expr> attempts, Evaluator evaluator) {
        if (attempts.isEmpty()) {
            throw EvalException.invalid("no expression succeeded");
        }
        return evaluator.firstValid(
                () -> evaluator.value(attempts.get(0)),
                () -> firstThatWorks(attempts.subList(1, attempts.size()), evaluator));
    }

    private static Value can(Value result) {
        return Values.isKnown(result) ? Value.of(true) : unknown("can", List.of(result));
    }

    private static Value unknown(String name, List<Value> values) {
        return Values.unknownFrom(Values.show(values, name + "(", ")"), values);
    }

    private static @Nullable Value modelled(String name, Arguments arguments) {
        Value result = StringFunctions.call(name, arguments);
        result = result != null ? result : CollectionFunctions.call(name, arguments);
        result = result != null ? result : ScalarFunctions.call(name, arguments);
        result = result != null ? result : FileFunctions.call(name, arguments);
        return result != null ? result : EncodingFunctions.call(name, arguments);
    }
}
