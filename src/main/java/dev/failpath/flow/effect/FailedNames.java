package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.source.Text;

/**
 * Tells whether a command must fail because the failed command's output should have named its address or its file. After
 * {@code url=$(curl -f "$api" | jq -r .url)} has lost a failure, {@code curl -fO "$url"} has no address.
 */
final class FailedNames {
    private FailedNames() {}

    static boolean areNeededBy(Behaviour behaviour) {
        for (ObjectUse use : behaviour.prerequisites().requires()) {
            if (use.kind().equals(ObjectKind.URL) && isBadAddress(use.name(), behaviour)) {
                return true;
            }
        }
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.verb() == ObjectUse.Verb.NEEDS && use.namesPath() && FailureTaint.isOutput(use.name())) {
                return true;
            }
        }
        return behaviour.prints() instanceof Behaviour.FileOutput file && FailureTaint.isOutput(file.path());
    }

    /**
     * An address that lacks its start fails in any client. One with a gap in its path, as in {@code /v$version/a.zip}, gets a 404, which
     * only some clients take for a failure. A server may well answer if the gap is in the query, or is all of the last part, as in {@code /users/$id}.
     */
    private static boolean isBadAddress(Text url, Behaviour client) {
        if (!FailureTaint.isIn(url)) {
            return false;
        }
        int query = url.chars().indexOf('?');
        Text path = query < 0 ? url : url.slice(0, query);
        if (!path.isEmpty() && FailureTaint.isIn(path.slice(0, 1))) {
            return true;
        }
        int lastPart = path.chars().lastIndexOf('/') + 1;
        Text decisive = FailureTaint.isOutput(path.from(lastPart)) ? path.slice(0, lastPart) : path;
        return !client.has(Behaviour.Trait.IGNORES_HTTP_ERRORS) && FailureTaint.isIn(decisive);
    }
}
