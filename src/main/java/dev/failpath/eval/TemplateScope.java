package dev.failpath.eval;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.List;

/** The scope of a template file, which sees the variables that are passed to it and no other name. */
record TemplateScope(Scope outer, Value variables) implements Scope {
    /** Keeps the tree of a whole file with that file, since each instance and each variant renders it again. */
    static Expr parse(Text template) {
        SourceFile file = template.origin().file();
        try {
            return template.length() == file.text().length() && template.equals(Text.written(file.whole()))
                    ? file.parsed(Expr.class, unparsed -> Hcl.parseTemplate(template))
                    : Hcl.parseTemplate(template);
        } catch (SyntaxException broken) {
            throw EvalException.unparsed(broken, "template");
        }
    }

    /** A missing variable is unknown, so that the script around it is still read. */
    @Override
    public Value root(String name) {
        return variables instanceof Value.Obj object
                ? object.members().getOrDefault(name, Value.unknown(name))
                : Values.unknownFrom(name, List.of(variables));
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
