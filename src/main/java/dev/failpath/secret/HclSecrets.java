package dev.failpath.secret;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the literals in HCL that are marked as sensitive, or that stand under a secret's name. */
final class HclSecrets {
    private static final Set<String> VALUE_ARGUMENTS = Set.of("default", "value", "expression");

    private final Mask mask;
    private final BitSet nameEnds = new BitSet();
    private final BitSet stringStarts = new BitSet();

    private HclSecrets(Mask mask) {
        this.mask = mask;
    }

    /** Adds the secrets of a file to the mask. The result tells where the file's names end and its strings start. */
    static HclSecrets addTo(Mask mask, Body file) {
        HclSecrets search = new HclSecrets(mask);
        search.addBody(file, false);
        return search;
    }

    /**
     * Whether the name of an argument or a key ends at the offset, so that what follows is HCL and not a script's text.
     */
    boolean endsName(int offset) {
        return nameEnds.get(offset);
    }

    boolean startsString(int offset) {
        return stringStarts.get(offset);
    }

    private void addBody(Body body, boolean isSecretsBlock) {
        Map<String, Expr> members = new LinkedHashMap<>();
        for (Attribute attribute : body.attributes()) {
            nameEnds.set(attribute.nameSpan().end());
            members.put(attribute.name(), attribute.value());
            Reference.forEachPart(attribute.value(), this::addPart);
        }
        addMembers(members, isSecretsBlock);
        for (Block block : body.blocks()) {
            addBody(
                    block.body(),
                    block.labels().size() == 1
                            && SecretNames.isSecret(block.labels().get(0)));
        }
    }

    private void addPart(Expr part) {
        if (part instanceof Expr.StringLiteral || part instanceof Expr.Template) {
            stringStarts.set(part.span().start());
        } else if (part instanceof Expr.ObjectLiteral object) {
            Map<String, Expr> members = new LinkedHashMap<>();
            for (Expr.Entry entry : object.entries()) {
                nameEnds.set(entry.key().span().end());
                members.put(
                        entry.key() instanceof Expr.Template
                                ? entry.key().span().text()
                                : Expr.keyword(entry.key()),
                        entry.value());
            }
            addMembers(members, false);
        } else if (part instanceof Expr.Call call && call.function().equals("sensitive")) {
            call.arguments().forEach(this::addLiterals);
        } else if (part instanceof Expr.Call call && call.arguments().size() >= 2) {
            addFallback(call.function(), call.arguments());
        }
    }

    /** Hides the value for a secret that is not set, as in {@code get_env("API_TOKEN", "x")} and {@code lookup(m, "token", "x")}. */
    private void addFallback(String function, List<Expr> arguments) {
        int count = arguments.size();
        if ((function.equals("get_env") || (function.equals("lookup") && count == 3))
                && SecretNames.isSecret(Expr.keyword(arguments.get(count - 2)))) {
            addLiterals(arguments.get(count - 1));
        }
    }

    /**
     * Hides the secret values of a block or an object. The secret's name may also stand beside the value, as in {@code
     * { name = "DB_PASSWORD", value = "x" }}.
     */
    private void addMembers(Map<String, Expr> members, boolean isSecretsBlock) {
        boolean holdsSecret = isSecretsBlock
                || Stream.of("sensitive", "ephemeral")
                        .map(members::get)
                        .anyMatch(flag -> flag instanceof Expr.BoolLiteral bool
                                ? bool.value()
                                : Expr.keyword(flag).equals("true"))
                || SecretVocabulary.builtIn().namingKeys().stream()
                        .map(members::get)
                        .map(Expr::keyword)
                        .anyMatch(SecretNames::isSecret);
        boolean writesEnvFile = SecretVocabulary.builtIn().filePathKeys().stream()
                .map(members::get)
                .anyMatch(path -> path != null && path.span().text().endsWith(".env\""));
        members.forEach((name, value) -> {
            if (SecretNames.isSecret(name)
                    || (writesEnvFile && name.equals("content"))
                    || (holdsSecret && VALUE_ARGUMENTS.contains(name))) {
                addLiterals(value);
            }
        });
    }

    /** Hides the literals in a value, except for keys and file paths. */
    private void addLiterals(Expr value) {
        Set<Span> names = new HashSet<>();
        Reference.forEachPart(value, part -> {
            if (part instanceof Expr.ObjectLiteral object) {
                object.entries().forEach(entry -> names.add(entry.key().span()));
            } else if (part instanceof Expr.Traversal path) {
                path.traversers().stream()
                        .filter(Expr.Index.class::isInstance)
                        .forEach(index -> names.add(((Expr.Index) index).key().span()));
            } else if (part instanceof Expr.Call call && call.function().equals("file")) {
                call.arguments().forEach(path -> Reference.forEachPart(path, piece -> names.add(piece.span())));
            } else if ((part instanceof Expr.StringLiteral || part instanceof Expr.NumberLiteral)
                    && !names.contains(part.span())
                    && !Mask.isPath(part.span().text(), 0)) {
                mask.add(part.span());
            }
        });
    }
}
