package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.TypeConstraints;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Hole;
import dev.failpath.source.UnknownCause;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the instance that stands for all those of a block whose {@code for_each} is unknown or empty. */
final class SymbolicInstance {
    private SymbolicInstance() {}

    /** The holes for {@code each.key} and {@code each.value} say why they are unknown. */
    static InstanceScope of(Body block, ModuleScope module) {
        Expr forEach = block.value("for_each");
        if (forEach == null) {
            return InstanceScope.symbolic(module);
        }
        Value.Members each = (name, at) -> module.memoized(
                "each." + name + " at " + forEach.span().file().path().getFileName() + ":"
                        + forEach.span().start(),
                () -> member(name, forEach, module));
        return new InstanceScope(
                module,
                Map.of("count", module.unknown("count"), "each", new Value.Namespace(module.localHole("each"), each)));
    }

    private static Value member(String name, Expr forEach, ModuleScope module) {
        Hole hole = Unknowns.attribute(module.localHole("each"), name);
        Value collection = Evaluator.evaluate(forEach, module);
        Optional<UnknownCause> cause = Values.isKnown(collection)
                ? Optional.of(new UnknownCause(UnknownCause.Kind.NO_INSTANCES, "for_each"))
                : UnknownCause.firstIn(Values.holes(List.of(collection)));
        Value member = new Value.Unknown(cause.map(why -> why.explaining(hole)).orElse(hole));
        return name.equals("value") ? Fallbacks.attach(member, () -> defaultElement(forEach, module)) : member;
    }

    /** The {@code optional} defaults of {@code var.jobs}, for {@code for_each = var.jobs} or a filter over it. */
    private static Optional<Value> defaultElement(Expr forEach, ModuleScope module) {
        Expr collection = forEach instanceof Expr.For loop
                        && loop.value() instanceof Expr.Variable kept
                        && kept.name().equals(loop.loop().valueName())
                ? loop.loop().collection()
                : forEach;
        return Reference.in(collection).stream()
                .filter(reference -> collection instanceof Expr.Traversal
                        && reference.root().equals("var")
                        && reference.segments().size() == 2)
                .findFirst()
                .map(reference -> module.module().variable(reference.member()))
                .map(variable -> variable.value("type"))
                .flatMap(new TypeConstraints(module)::defaultElement);
    }
}
