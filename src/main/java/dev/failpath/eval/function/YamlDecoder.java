package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.yaml.RawYaml;
import dev.failpath.yaml.YamlReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Implements {@code yamldecode}, with Terraform's reading of scalars and merge keys. A scalar that Terraform's releases
 * read differently is unknown.
 */
final class YamlDecoder {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
    private static final Pattern HEXADECIMAL = Pattern.compile("0x\\p{XDigit}{1,15}");

    /** The scalars that stay unknown: timestamps, infinities, and numbers such as {@code 1_000} and {@code 0o17}. */
    private static final Pattern NOT_MODELLED = Pattern.compile(
            "\\d{4}-\\d\\d?-\\d\\d?([Tt ].*)?|[-+]?(\\.(?i:inf|nan)|0[box][\\p{XDigit}_]++|\\d++_[\\d_.]*+)|\\.\\d++[pP].*");

    private YamlDecoder() {}

    static Value decode(Text text, CallContext context) {
        context.spendOnParsing(text);
        List<RawYaml> documents;
        try {
            documents = YamlReader.rawDocumentsOf(text);
        } catch (SyntaxException broken) {
            // Terraform's parser takes some texts that ours does not, such as one with a tab before a value.
            throw EvalException.unparsed(broken, "YAML");
        }
        if (documents.size() > 1) {
            throw EvalException.invalid("only one document is allowed");
        }
        if (documents.isEmpty()) {
            throw EvalException.notKnown();
        }
        return valueOf(documents.get(0));
    }

    private static Value valueOf(RawYaml node) {
        if (node instanceof RawYaml.Scalar scalar && scalar.tag().equals("tag:yaml.org,2002:str")) {
            return new Value.Str(scalar.text());
        }
        if (!node.tag().isEmpty()) {
            throw node.tag().startsWith("!")
                    ? EvalException.invalid("the tag is not supported")
                    : EvalException.notKnown();
        }
        if (node instanceof RawYaml.Scalar scalar) {
            return scalar.isQuoted() ? new Value.Str(scalar.text()) : unquoted(scalar);
        }
        if (node instanceof RawYaml.Sequence sequence) {
            return Value.tuple(
                    sequence.items().stream().map(YamlDecoder::valueOf).toList());
        }
        Map<String, Value> members = new HashMap<>();
        for (RawYaml.Pair pair : ((RawYaml.Mapping) node).pairs()) {
            Value value = valueOf(pair.value());
            String key = Values.toKnownString(valueOf(pair.key()));
            if (!key.equals("<<")) {
                members.put(key, value);
            } else if (value instanceof Value.Obj merged) {
                members.putAll(merged.members());
            } else {
                throw EvalException.notKnown();
            }
        }
        return Value.object(members);
    }

    private static Value unquoted(RawYaml.Scalar scalar) {
        Hole only = scalar.text().onlyHole();
        if (only != null) {
            return new Value.Unknown(only);
        }
        String chars = scalar.text().chars();
        return switch (chars) {
            case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> Value.of(true);
            case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> Value.of(false);
            case "", "~", "null", "Null", "NULL" -> new Value.Null();
            default -> {
                if (DECIMAL.matcher(chars).matches()) {
                    yield Values.toNum(new Value.Str(scalar.text()));
                }
                if (HEXADECIMAL.matcher(chars).matches()) {
                    yield Value.Num.counted(new BigDecimal(new BigInteger(chars.substring(2), 16)));
                }
                yield NOT_MODELLED.matcher(chars).matches()
                        ? Value.unknown("yamldecode(\"" + chars + "\")")
                        : new Value.Str(scalar.text());
            }
        };
    }
}
