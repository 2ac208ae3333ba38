package dev.failpath.eval.function;

import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;

/** What a function may ask of the evaluation that calls it. */
public interface CallContext {
    /** Charges work on this many characters or elements to the evaluation, and throws past its limit. */
    void spend(long weight);

    /** Charges the work of parsing a text, such as a template or a YAML document. */
    void spendOnParsing(Text text);

    /**
     * Whether an assumption is in force. If so, a function may give a likely result where a certain one is unknown:
     * {@code split(",", "a,${var.x}")} then has two items.
     */
    boolean assumes();

    /** Whether hashes and {@code fileset} are to stay unknown, because they are slow and the caller has no use for them. */
    boolean skipsHashes();

    /** Whether a function such as {@code base64encode} is to give an unknown that holds its argument as written. */
    boolean skipsEncoding();

    /** Records that the call was given a result although Terraform may fail on it, which matters to {@code try} and {@code can}. */
    void notePossibleError();

    ScopeFiles files();

    /** Evaluates an expression that the function has parsed, as {@code jsondecode} does. */
    Value value(Expr expression);

    /** Renders a template that sees only the given variables. */
    Value renderTemplate(Text template, Value variables);
}
