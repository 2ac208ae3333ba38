package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.source.Span;
import dev.failpath.source.UnknownCause;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entry point to Terraform's built-in functions. Each class of this package implements one family of them. */
public final class Functions {
    private static final Set<String> DIFFERENT_EACH_RUN = Set.of("timestamp", "plantimestamp", "uuid", "bcrypt");

    private Functions() {}

    /** The names of all built-in functions of Terraform and OpenTofu, whether or not they are modelled. */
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

    /** Whether the function gives another result on each run, as {@code timestamp} does. */
    public static boolean variesEachRun(String name) {
        return DIFFERENT_EACH_RUN.contains(name);
    }

    /** Whether the function only counts or rearranges the elements of a collection, and so cannot fail on any of them. */
    public static boolean onlySelects(String name) {
        return switch (name) {
            case "length", "keys", "values", "element", "slice", "reverse", "merge" -> true;
            default -> false;
        };
    }

    /**
     * Why a call such as {@code templatefile(path, vars)} found no file. Empty if it did, or if the function reads
     * none.
     */
    public static Optional<UnknownCause> whyNoFile(String name, List<Value> values, ScopeFiles files) {
        return (name.equals("file") || name.equals("templatefile")) && !values.isEmpty()
                ? FileFunctions.whyNoFile(name, values.get(0), files)
                : Optional.empty();
    }

    /** The unknown that stands for the result of a call. Its type is known for most functions. */
    public static Value unknownResult(String name, List<Value> values) {
        return new Value.Unknown(Unknowns.call(name, values), Signature.of(name).result());
    }

    /**
     * Applies a function to evaluated arguments. Returns null if the function is not modelled, and throws {@link
     * EvalException} if the arguments are invalid or not known well enough.
     */
    public static @Nullable Value apply(String name, List<Value> values, Span call, CallContext context) {
        Signature signature = Signature.of(name);
        FunctionArguments.require(values.size() >= signature.fewest() && values.size() <= signature.most());
        FunctionArguments arguments = new FunctionArguments(values, call, context);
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
