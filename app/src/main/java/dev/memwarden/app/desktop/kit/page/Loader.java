package dev.memwarden.app.desktop.kit.page;

import dev.memwarden.app.desktop.kit.job.Job;
import dev.memwarden.app.desktop.kit.job.Work;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads one part of a page off the UI thread. One read runs at a time; of those asked for meanwhile only the newest
 * runs, so a busy vault can neither pile reads up nor leave an old answer on screen.
 */
public final class Loader {
    private final Screen screen;
    private @Nullable Job running;
    private @Nullable Runnable next;

    public Loader(Screen screen) {
        this.screen = screen;
    }

    /** A failure is shown as a toast. */
    public <T> void load(Supplier<T> read, Consumer<? super T> show) {
        load(read, show, screen::fail);
    }

    public <T> void load(Supplier<T> read, Consumer<? super T> show, Consumer<Throwable> onFailure) {
        loadSlow(progress -> read.get(), show, onFailure);
    }

    /** As {@link #load}, for a read that can stop early when it is {@link #cancel}led. */
    public <T> void loadSlow(Work<T> read, Consumer<? super T> show, Consumer<Throwable> onFailure) {
        next = () -> running = screen.background()
                .read(read, value -> finish(() -> show.accept(value)), fault -> finish(() -> onFailure.accept(fault)));
        if (running == null) {
            startNext();
        }
    }

    /** The read that is under way. */
    public Optional<Job> running() {
        return Optional.ofNullable(running);
    }

    /** Drops the answer that is on its way, as when the selection it was for is gone. */
    public void cancel() {
        next = null;
        if (running != null) {
            running.cancel();
        }
    }

    private void finish(Runnable answer) {
        boolean wanted = running != null && !running.cancelled();
        running = null;
        startNext();
        if (wanted) {
            answer.run();
        }
    }

    private void startNext() {
        Runnable start = next;
        next = null;
        if (start != null) {
            start.run();
        }
    }
}
