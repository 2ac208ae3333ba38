package dev.failpath.cli;

import dev.failpath.check.lint.Progress;
import dev.failpath.report.findings.Summary;
import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that says how far a long run has got. It is wiped at the end. */
final class ProgressLine implements Progress, AutoCloseable {
    static final long QUIET_MILLIS = 2_000;

    private static final long PERIOD_MILLIS = 200;
    private static final String WIPE = "\r\u001B[K";

    private final PrintWriter terminal;
    private final @Nullable Timer timer;
    private String work = "searching";
    private int modules;
    private int done;
    private boolean isShown;
    private boolean isClosed;

    ProgressLine(Console console, long quietMillis) {
        terminal = console.err();
        timer = console.isErrTerminal() ? new Timer(true) : null;
        if (timer != null) {
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            show();
                        }
                    },
                    quietMillis,
                    PERIOD_MILLIS);
        }
    }

    @Override
    public synchronized void begin(String newWork, int newModules) {
        work = newWork;
        modules = newModules;
        done = 0;
    }

    @Override
    public synchronized void advance() {
        done++;
    }

    private synchronized void show() {
        if (!isClosed) {
            terminal.print(WIPE + "failpath: " + work
                    + (modules == 0 ? "" : ", " + done + " of " + Summary.counted(modules, "module")));
            terminal.flush();
            isShown = true;
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (timer != null) {
            timer.cancel();
        }
        if (isShown) {
            terminal.print(WIPE);
            terminal.flush();
        }
    }
}
