package dev.failpath.source;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs work in parallel on threads with large stacks, and returns the results in order. The work may itself start more
 * parallel work.
 */
public final class Workers {
    /** The parsers and interpreters recurse, and their limits on nesting assume this much room. */
    private static final long STACK_BYTES = 256L << 20;

    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
    private static final ExecutorService POOL = Executors.newFixedThreadPool(THREADS, Worker::new);

    private static final class Worker extends Thread {
        /** Belongs to the work that the thread is doing now, and passes to the threads that help with that work. */
        private BooleanSupplier isCancelled = Workers::never;

        Worker(Runnable work) {
            super(null, work, "failpath-worker", STACK_BYTES);
            setDaemon(true);
        }
    }

    private Workers() {}

    /** Runs the work on a new worker thread, for the sake of its large stack. */
    public static <R> R call(Supplier<R> work) {
        return call(work, Workers::never);
    }

    /** The same for work that may become useless. It then ends early, with a {@link CancellationException}. */
    public static <R> R call(Supplier<R> work, BooleanSupplier isCancelled) {
        return resultOf(CompletableFuture.supplyAsync(work, job -> new Worker(cancellable(job, isCancelled)).start()));
    }

    /** Throws {@link CancellationException} if the current work is no longer wanted. Long loops call it in each round. */
    public static void stopIfCancelled() {
        if (Thread.currentThread() instanceof Worker worker && worker.isCancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    private static boolean never() {
        return false;
    }

    private static Runnable cancellable(Runnable job, BooleanSupplier isCancelled) {
        return () -> {
            Worker worker = (Worker) Thread.currentThread();
            worker.isCancelled = isCancelled;
            try {
                job.run();
            } finally {
                worker.isCancelled = Workers::never;
            }
        };
    }

    public static void run(List<Runnable> jobs) {
        map(jobs, job -> {
            job.run();
            return job;
        });
    }

    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        List<CompletableFuture<R>> results =
                items.stream().map(unused -> new CompletableFuture<R>()).toList();
        AtomicInteger next = new AtomicInteger();
        Runnable takeItems = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                try {
                    stopIfCancelled();
                    results.get(i).complete(work.apply(items.get(i)));
                } catch (RuntimeException | Error failure) {
                    results.get(i).completeExceptionally(failure);
                }
            }
        };
        // A calling worker takes items itself, so it never waits for work that no thread is free to start.
        boolean isWorker = Thread.currentThread() instanceof Worker;
        BooleanSupplier isCancelled =
                Thread.currentThread() instanceof Worker caller ? caller.isCancelled : Workers::never;
        for (int i = isWorker ? 1 : 0; i < Math.min(THREADS, items.size()); i++) {
            POOL.execute(cancellable(takeItems, isCancelled));
        }
        if (isWorker) {
            takeItems.run();
        }
        return results.stream().map(Workers::resultOf).toList();
    }

    private static <R> R resultOf(CompletableFuture<R> work) {
        try {
            return work.join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
