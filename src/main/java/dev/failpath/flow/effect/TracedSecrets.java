package dev.failpath.flow.effect;

import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Assignment;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.shell.Word;
import dev.failpath.source.Text;
import java.util.List;
import java.util.stream.Stream;

/** Notes the secrets that {@code set -x} prints: it shows each command after its variables are expanded. */
public record TracedSecrets(ScriptPass pass, ExecutionContext context) {
    public void noteIn(Node node, PathState state) {
        if (context.has(Mark.ERRORS_DIVERTED)) {
            return;
        }
        // Redirections and heredocs are not shown.
        List<Word> words = node instanceof Node.Simple simple
                ? Stream.concat(simple.assignments().stream().map(Assignment::value), simple.words().stream())
                        .toList()
                : node instanceof Node.Comparison comparison ? comparison.words() : List.of();
        for (Word word : words) {
            for (Word.Part part : Nodes.partsOf(word)) {
                if (part instanceof Word.Parameter parameter
                        && showsValue(parameter)
                        && isSecret(parameter.name(), state)) {
                    pass.recorder()
                            .noteHazard(
                                    new Hazard.TracedSecret(context.locationOf(parameter.span()), parameter.name()));
                }
            }
        }
    }

    /** <code>${#name}</code> and <code>${name:+set}</code> do not give the value away. */
    private static boolean showsValue(Word.Parameter parameter) {
        return parameter.prefix().isEmpty() && !parameter.operator().endsWith("+");
    }

    /**
     * Only what comes from the environment counts. A secret in the script's own text is printed with that text anyway.
     */
    private boolean isSecret(String name, PathState state) {
        Text given = pass.launch().environment().get(name);
        List<Text> value = state.variables().get(name);
 return value == null ? Secrets.isSecretName(name) : given != null && List.of(given).equals(value) && Secrets.isSecretVariable(name, given);
    }
}
