package dev.failpath.host;

import dev.failpath.source.Span;
import java.util.List;

/**
 * A script host whose parts are all known when it is made.
 *
 * @param defects see {@link ScriptHost#defects}
 * @param editEffect see {@link ScriptHost#editEffect}
 */
public record StatedHost(
        HostDeclaration declaration,
        Span owner,
        ScriptAnalysis analysis,
        FailurePolicy failurePolicy,
        RerunPolicy rerunPolicy,
        ScriptEditor editor,
        boolean runsOverConnection,
        List<HostDefect> defects,
        String editEffect)
        implements ScriptHost {
    @Override
    public boolean hasOtherWork() {
        return false;
    }
}
