package dev.failpath.hcl;

import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A use of a name that the expression does not bind itself, such as {@code self.triggers["host"]}.
 *
 * @param names the root, and then each attribute or string key up to the first other traverser
 * @param dottedNames how many of the names are written with dots, before the first {@code ["key"]}
 * @param segments like {@code names}, but with number keys too, and with each key written as in an address: {@code [0]}
 * @param guard what keeps an error in the reference from failing the whole expression
 */
public record Reference(List<String> names, int dottedNames, List<String> segments, Guard guard, Span span) {
    /** What protects a reference: nothing, a branch that may not be evaluated, or {@code try} or {@code can}. */
    public enum Guard {
        NONE,
        BRANCH,
        TRY
    }

    public String root() {
        return names.get(0);
    }

    /** Returns the name after the root's dot, or an empty string. */
    public String member() {
        return dottedNames > 1 ? names.get(1) : "";
    }

    /**
     * Returns how many names make up the address of the referenced object: 3 for {@code data.a.b}, and 2 for {@code
     * var.a}.
     */
    public int addressLength() {
        return root().equals("data") || root().equals("ephemeral") || root().equals("action") ? 3 : 2;
    }

    /** Returns a string key as Terraform writes it in an address: {@code ["key"]}. */
    public static String keySuffix(String key) {
        return "[\""
                + key.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("${", "$${")
                        .replace("%{", "%%{")
                + "\"]";
    }

    /** Returns the segments as an address, such as {@code module.app["a"].aws_instance.web[0]}. */
    public String address() {
        return segments.stream()
                .map(traverser -> traverser.startsWith("[") ? traverser : "." + traverser)
                .collect(Collectors.joining())
                .substring(1);
    }

    public static List<Reference> in(Expr expression) {
        List<Reference> found = new ArrayList<>();
        new Walk(found, (part, guard) -> {}).visit(expression, Set.of(), Guard.NONE);
        return found;
    }

    /**
     * Returns the function calls that are sure to be evaluated, because they are in no branch, loop body or {@code
     * try}.
     */
    public static List<Expr.Call> unguardedCallsIn(Expr expression) {
        List<Expr.Call> found = new ArrayList<>();
        new Walk(null, (part, guard) -> {
                    if (guard == Guard.NONE && part instanceof Expr.Call call) {
                        found.add(call);
                    }
                })
                .visit(expression, Set.of(), Guard.NONE);
        return found;
    }

    /** Visits an expression and all its subexpressions, at any depth. */
    public static void forEachPart(Expr expression, Consumer<Expr> action) {
        new Walk(null, (part, guard) -> action.accept(part)).visit(expression, Set.of(), Guard.NONE);
    }

    /**
     * A walk over an expression.
     *
     * @param references collects the references; null if the caller does not need them
     */
    private record Walk(@Nullable List<Reference> references, BiConsumer<Expr, Guard> onPart) {
        void visit(Expr expression, Set<String> bound, Guard guard) {
            onPart.accept(expression, guard);
            if (expression instanceof Expr.Variable variable) {
                add(variable, List.of(), variable.span(), bound, guard);
            } else if (expression instanceof Expr.Traversal traversal) {
                visitTraversal(traversal, bound, guard);
            } else if (expression instanceof Expr.Call call) {
                boolean catches =
                        call.function().equals("try") || call.function().equals("can");
                visitAll(call.arguments(), bound, catches ? Guard.TRY : guard);
            } else if (expression instanceof Expr.Unary unary) {
                visit(unary.operand(), bound, guard);
            } else if (expression instanceof Expr.Binary binary) {
                visitBinary(binary, bound, guard);
            } else if (expression instanceof Expr.Conditional conditional) {
                visit(conditional.condition(), bound, guard);
                visit(conditional.whenTrue(), bound, branch(guard));
                visit(conditional.whenFalse(), bound, branch(guard));
            } else if (expression instanceof Expr.Tuple tuple) {
                visitAll(tuple.items(), bound, guard);
            } else if (expression instanceof Expr.ObjectLiteral object) {
                for (Expr.Entry entry : object.entries()) {
                    visit(entry.key(), bound, guard);
                    visit(entry.value(), bound, guard);
                }
            } else if (expression instanceof Expr.For comprehension) {
                visitFor(comprehension, bound, guard);
            } else if (expression instanceof Expr.Template template) {
                visitAll(template.parts(), bound, guard);
            } else if (expression instanceof Expr.Interpolation interpolation) {
                visit(interpolation.value(), bound, guard);
            } else if (expression instanceof Expr.Repetition repetition) {
                visit(repetition.body(), enter(repetition.loop(), bound, guard), branch(guard));
            }
        }

        private void visitAll(List<Expr> expressions, Set<String> bound, Guard guard) {
            for (Expr expression : expressions) {
                visit(expression, bound, guard);
            }
        }

        /** One side of {@code &&} or {@code ||} hides an error in the other: {@code can(a.b) && a.b == 1}. */
        private void visitBinary(Expr.Binary binary, Set<String> bound, Guard guard) {
            boolean isLogical =
                    binary.operator().equals("&&") || binary.operator().equals("||");
            Expr test = binary.right() instanceof Expr.Unary negation ? negation.operand() : binary.right();
            boolean guardsLeft = isLogical
                    && test instanceof Expr.Call call
                    && call.function().equals("can");
            visit(binary.left(), bound, guardsLeft ? branch(guard) : guard);
            visit(binary.right(), bound, isLogical ? branch(guard) : guard);
        }

        private void visitTraversal(Expr.Traversal traversal, Set<String> bound, Guard guard) {
            if (traversal.base() instanceof Expr.Variable variable) {
                add(variable, traversal.traversers(), traversal.span(), bound, guard);
            } else {
                visit(traversal.base(), bound, guard);
            }
            for (Expr.Traverser traverser : traversal.traversers()) {
                if (traverser instanceof Expr.Index index) {
                    visit(index.key(), bound, guard);
                }
            }
        }

        private void visitFor(Expr.For comprehension, Set<String> bound, Guard guard) {
            Set<String> inner = enter(comprehension.loop(), bound, guard);
            if (comprehension.key() != null) {
                visit(comprehension.key(), inner, branch(guard));
            }
            visit(comprehension.value(), inner, branch(guard));
            if (comprehension.filter() != null) {
                visit(comprehension.filter(), inner, branch(guard));
            }
        }

        /**
         * Visits a loop's collection, which is outside the loop's scope, and returns the names that are bound inside
         * the loop.
         */
        private Set<String> enter(Expr.Loop loop, Set<String> bound, Guard guard) {
            visit(loop.collection(), bound, guard);
            Set<String> inner = new HashSet<>(bound);
            inner.add(loop.valueName());
            if (loop.keyName() != null) {
                inner.add(loop.keyName());
            }
            return inner;
        }

        private static Guard branch(Guard outer) {
            return outer == Guard.TRY ? outer : Guard.BRANCH;
        }

        private void add(
                Expr.Variable root, List<Expr.Traverser> traversers, Span span, Set<String> bound, Guard guard) {
            if (references == null || bound.contains(root.name())) {
                return;
            }
            List<String> names = new ArrayList<>(traversers.size() + 1);
            names.add(root.name());
            int dotted = 1;
            for (Expr.Traverser traverser : traversers) {
                if (traverser instanceof Expr.Member member) {
                    dotted += dotted == names.size() ? 1 : 0;
                    names.add(member.name());
                } else if (traverser instanceof Expr.Index index && index.key() instanceof Expr.StringLiteral key) {
                    names.add(key.text().chars());
                } else {
                    break;
                }
            }
            references.add(new Reference(
                    names,
                    dotted,
                    dotted > traversers.size() ? names : literalSegments(root, traversers),
                    guard,
                    span));
        }

        private static List<String> literalSegments(Expr.Variable root, List<Expr.Traverser> traversers) {
            List<String> written = new ArrayList<>(List.of(root.name()));
            for (Expr.Traverser traverser : traversers) {
                Expr key = traverser instanceof Expr.Index index ? index.key() : null;
                if (traverser instanceof Expr.Member member) {
                    written.add(member.name());
                } else if (key instanceof Expr.StringLiteral string) {
                    written.add(keySuffix(string.text().chars()));
                } else if (key instanceof Expr.NumberLiteral number) {
                    written.add("[" + number.value() + "]");
                } else {
                    break;
                }
            }
            return written;
        }
    }
}
