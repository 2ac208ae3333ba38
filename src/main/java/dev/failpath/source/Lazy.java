package dev.failpath.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a value once, when it is first asked for. It is safe to share between threads. */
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
