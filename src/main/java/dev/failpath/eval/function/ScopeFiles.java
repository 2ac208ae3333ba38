package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.source.SourceFile;
import java.util.List;

/** The files that an expression can read. The methods throw {@link EvalException} where they have no answer. */
public interface ScopeFiles {
    /** No files, for text that is evaluated outside any module. */
    ScopeFiles NONE = new ScopeFiles() {
        @Override
        public SourceFile read(String path) {
            throw EvalException.notKnown();
        }

        @Override
        public boolean exists(String path) {
            throw EvalException.notKnown();
        }
    };

    SourceFile read(String path);

    boolean exists(String path);

    /** Lists the regular files down to {@code depth} levels below a folder, as paths relative to that folder. */
    default List<String> under(String folder, int depth) {
        throw EvalException.notKnown();
    }
}
