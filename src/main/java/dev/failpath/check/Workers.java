package dev.failpath.check;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on modules side by side, and returns the results in the order of the modules. */
public final class Workers {
    /** The parsers and interpreters recurse, and their limits on nesting assume this much room. */
    private static final long STACK_BYTES = 256L << 20;

    private static final int MOST_THREADS = 8;

    private Workers() {}

    /** One piece of work, on a worker for the sake of its stack. */
    public static <R> R call(Supplier<R> work) {
        return map(List.of(work), Supplier::get).get(0);
    }

    static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        ExecutorService pool = Executors.newFixedThreadPool(
                Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
                task -> new Thread(null, task, "failpath-worker", STACK_BYTES));
        try {
            List<Future<R>> pending = items.stream()
                    .map(item -> pool.submit(() -> work.apply(item)))
                    .toList();
            List<R> results = new ArrayList<>();
            for (Future<R> result : pending) {
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException cause
                    ? cause
                    : new IllegalStateException(failed.getCause());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        } finally {
            pool.shutdownNow();
        }
    }
}
