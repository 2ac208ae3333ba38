package dev.failpath.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that is done once, and only if its result is asked for.  */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> work;
    private @Nullable T value;

    public Lazy(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = work.get();
        }
        return value;
    }
}
