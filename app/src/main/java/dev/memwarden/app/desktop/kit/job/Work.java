package dev.memwarden.app.desktop.kit.job;

import dev.memwarden.engine.Progress;
import java.io.IOException;

/** Something slow, to be done off the UI thread. It stops by asking its {@link Progress}, and is never interrupted. */
@FunctionalInterface
public interface Work<T> {
    T run(Progress progress) throws IOException;

    /** Work that has no result and reports no progress. */
    static Work<Boolean> of(Runnable action) {
        return progress -> {
            action.run();
            return true;
        };
    }
}
