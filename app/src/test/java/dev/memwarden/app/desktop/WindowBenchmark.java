package dev.memwarden.app.desktop;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javafx.application.Platform;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/**
 * Times the real window on an existing vault: from unlocking to the first page, and the longest stall of the UI thread
 * while the Memories table is scrolled, sorted and filtered. Its arguments are the vault's folder and words to search
 * for; the passphrase is in {@code MEMWARDEN_PASSPHRASE}.
 */
public final class WindowBenchmark extends WindowTest {
    private static final long PROBE_EVERY_MILLIS = 5;

    private final AtomicLong longestStall = new AtomicLong();

    public static void main(String[] args) throws IOException {
        String passphrase = System.getenv("MEMWARDEN_PASSPHRASE");
        if (args.length != 2 || passphrase == null) {
            throw new IllegalArgumentException(
                    "Give a vault's folder and words to search for, and set MEMWARDEN_PASSPHRASE.");
        }
        WindowBenchmark benchmark = new WindowBenchmark();
        benchmark.scratch = Files.createTempDirectory("memwarden-window");
        startToolkit();
        benchmark.showWindow();
        try {
            benchmark.run(Path.of(args[0]), passphrase, args[1]);
        } finally {
            benchmark.closeWindow();
            Platform.exit();
            PrivateFiles.deleteTree(benchmark.scratch);
        }
    }

    @Override
    protected VaultOptions vaultOptions() {
        return VaultOptions.defaults();
    }

    private void run(Path folder, String passphrase, String words) {
        act(() -> window.start(folder));
        type("Passphrase", passphrase);
        ScheduledExecutorService prober = Executors.newSingleThreadScheduledExecutor();
        Future<?> probing = prober.scheduleWithFixedDelay(this::probe, 0, PROBE_EVERY_MILLIS, TimeUnit.MILLISECONDS);
        try {
            measure("Unlock to a loaded Overview", () -> press(KeyCode.ENTER));
            measure("First page of Memories", () -> act(() -> context().go(PageId.MEMORIES)));
            TableView<?> table = find("Memories", TableView.class);
            System.out.printf(
                    Locale.ROOT, "%,d rows%n", fromUi(() -> table.getItems().size()));
            browse(table);
            measure("Filter by tier", () -> choose("Tier", "Episodic"));
            measure("Search by words", () -> {
                type("Search memories", words);
                press(KeyCode.ENTER);
            });
        } finally {
            probing.cancel(false);
            prober.shutdown();
        }
    }

    private <T> void browse(TableView<T> table) {
        measure("Scroll to 5 places", () -> scroll(table));
        for (TableColumn<T, ?> column : fromUi(() -> List.copyOf(table.getVisibleLeafColumns()))) {
            measure(
                    "Sort by " + column.getText(),
                    () -> act(() -> table.getSortOrder().setAll(List.of(column))));
            measure("  then scroll to 5 places", () -> scroll(table));
        }
        act(() -> table.getSortOrder().clear());
    }

    private void scroll(TableView<?> table) {
        for (double place : new double[] {0.25, 0.5, 0.75, 1, 0}) {
            act(() -> table.scrollTo((int) (place * (table.getItems().size() - 1))));
        }
    }

    /** A step's time runs until all its background work is done, which is looked at every 25 ms. */
    private void measure(String name, Runnable step) {
        longestStall.set(0);
        long start = System.nanoTime();
        step.run();
        System.out.printf(
                Locale.ROOT,
                "%-30s %,7d ms   longest stall %,5d ms%n",
                name,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                TimeUnit.NANOSECONDS.toMillis(longestStall.get()));
    }

    /** How long an event waits for the UI thread. */
    private void probe() {
        long asked = System.nanoTime();
        longestStall.accumulateAndGet(fromUi(System::nanoTime) - asked, Math::max);
    }
}
