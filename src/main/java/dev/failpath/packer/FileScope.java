package dev.failpath.packer;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.TypeConstraints;
import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What names mean in one template file. Each variable and local is evaluated once for each variant that changes it. */
final class FileScope implements Scope {
    private static final int LONGEST_CHAIN = 500;
    private static final Limit TOO_DEEP =
            new Limit("names in it refer to each other deeper than the limit of " + LONGEST_CHAIN + " levels");

    /** The members of {@code build} that hold the machine's credentials. */
    private static final Set<String> CREDENTIALS = Set.of("Password", "SSHPrivateKey", "WinRMPassword");

    private final TemplateFolder templates;
    private final Path file;
    private final LocalFiles files;
    private final Assumption assumption;
    private final Map<String, Memo<Value>> evaluated = new HashMap<>();
    private final Set<String> inProgress = new HashSet<>();

    /** A scope with further root names: {@code source}, or the iterator of a {@code dynamic} block. */
    record Extended(Scope outer, Map<String, Value> names) implements Scope {
        @Override
        public Value root(String name) {
            Value own = names.get(name);
            return own != null ? own : outer.root(name);
        }

        @Override
        public ScopeFiles files() {
            return outer.files();
        }

        @Override
        public Assumption assumption() {
            return outer.assumption();
        }
    }

    FileScope(TemplateFolder templates, Path file, LocalFiles files, Assumption assumption) {
        this.templates = templates;
        this.file = file;
        this.files = files;
        this.assumption = assumption;
    }

    @Override
    public Value root(String name) {
        return new Value.Namespace(name, (member, at) -> {
            String address = name + "." + member;
            return switch (name) {
                case "var", "local" -> Secrets.markIfSecret(member, memoized(address));
                case "path" -> member.equals("root") ? new Value.Str(Text.of(".", at)) : Value.unknown(address);
                case "build" -> new Value.Unknown(Hole.varying(address).withSensitive(CREDENTIALS.contains(member)));
                default -> Value.unknown(address);
            };
        });
    }

    @Override
    public ScopeFiles files() {
        return files.forFunctions();
    }

    @Override
    public Assumption assumption() {
        return assumption;
    }

    private Value memoized(String address) {
        if (inProgress.contains(address)) {
            return new Value.Unknown(new Limit("`" + address + "` is defined by way of itself").hole(address));
        }
        if (inProgress.size() >= LONGEST_CHAIN) {
            return new Value.Unknown(TOO_DEEP.hole(address));
        }
        inProgress.add(address);
        try {
            return evaluated
                    .computeIfAbsent(address, unused -> new Memo<>(assumption, () -> evaluate(address)))
                    .get();
        } finally {
            inProgress.remove(address);
        }
    }

    private Value evaluate(String address) {
        if (templates.isSensitive(address)) {
            return new Value.Unknown(Hole.named(address).withSensitive(true));
        }
        TemplateFolder.Declaration declaration = templates.find(address, file);
        if (declaration == null) {
            return Value.unknown(address);
        }
        Expr given = address.startsWith("var.") ? templates.automaticValue(address.substring("var.".length())) : null;
        Expr written = given != null ? given : declaration.value();
        if (written == null) {
            return Value.unknown(address);
        }
        Value value = Evaluator.evaluate(written, this);
        Expr type = declaration.body().value("type");
        return type == null ? value : new TypeConstraints(this).convert(value, type);
    }
}
