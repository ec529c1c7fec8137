package dev.memwarden.app.cli;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.text.Texts;
import java.util.Locale;

/** One line on a terminal that is drawn over as work goes on. */
final class ProgressBar implements Progress {
    private static final int WIDTH = 24;
    private static final long REDRAW_NANOS = 100_000_000;

    private final Terminal terminal;
    private long drawnAt = System.nanoTime();
    private int drawnLength;

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void report(String step, long done, long total) {
        if (!terminal.interactive() || System.nanoTime() - drawnAt < REDRAW_NANOS) {
            return;
        }
        String line = Texts.line(step, 40) + String.format(Locale.ROOT, " %,d", done);
        if (total > 0) {
            int filled = (int) (WIDTH * Math.min(done, total) / total);
            line = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + line;
        }
        clear();
        terminal.err().print(line);
        drawnLength = line.length();
        drawnAt = System.nanoTime();
    }

    synchronized void clear() {
        if (drawnLength > 0) {
            terminal.err().print("\r" + " ".repeat(drawnLength) + "\r");
            drawnLength = 0;
        }
    }
}
