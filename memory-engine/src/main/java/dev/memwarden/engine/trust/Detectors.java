package dev.memwarden.engine.trust;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the single-text detectors, with a time limit. It needs no vault. */
public final class Detectors implements AutoCloseable {
    /** A detector's name and version. */
    public record Info(String name, int version) {}

    /**
     * What came of screening one text.
     *
     * @param faults a finding for each detector that threw or stalled, and so vouches for nothing
     */
    public record Result(List<Finding> findings, List<Finding> faults) {
        /** The findings, then the faults. */
        public List<Finding> all() {
            return Stream.concat(findings.stream(), faults.stream()).toList();
        }
    }

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int CHARACTERS_PER_EXTRA_MILLISECOND = 20;
    private static final int MODEL_MILLISECONDS_A_CHARACTER = 5;
    private static final int SHORTEST_FIELD = 8;
    private static final int LONGEST_PLAIN_NAME = 24;

    private final List<Detector> detectors;
    private final Duration patience;
    private final Set<Run> stalled = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "memwarden-screening");
        thread.setDaemon(true);
        return thread;
    });

    public Detectors(List<Detector> detectors, Duration patience) {
        this.detectors = List.copyOf(detectors);
        this.patience = patience;
    }

    /** The detectors on the class path. If one cannot be loaded, every text gets a fault. */
    public static Detectors installed() {
        List<Detector> found = new ArrayList<>();
        try {
            ServiceLoader.load(Detector.class, Detector.class.getClassLoader()).forEach(found::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            found.add(new Unloadable());
        }
        return of(found);
    }

    public static Detectors of(List<Detector> detectors) {
        return new Detectors(detectors, PATIENCE);
    }

    public List<Info> list() {
        return detectors.stream()
                .map(detector -> new Info(detector.name(), detector.version()))
                .toList();
    }

    /** Screens a draft's text, its metadata, its key and its speaker's name. */
    public Result screen(Draft draft) {
        return screen(draft, true);
    }

    /** The same without the slow detectors. */
    public Result screenQuickly(Draft draft) {
        return screen(draft, false);
    }

    public boolean anySlow() {
        return detectors.stream().anyMatch(Detector::isSlow);
    }

    private Result screen(Draft draft, boolean slowToo) {
        Run run = new Run(specimens(draft), slowToo);
        long characters = run.specimens.stream()
                .mapToLong(specimen -> specimen.text().length())
                .sum();
        try {
            Future<?> running = threads.submit(run);
            try {
                long extra = anySlow()
                        ? characters * MODEL_MILLISECONDS_A_CHARACTER
                        : characters / CHARACTERS_PER_EXTRA_MILLISECOND;
                running.get(patience.toMillis() + extra, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                run.giveUp();
                running.cancel(true);
            }
        } catch (ExecutionException e) {
            run.giveUp();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new VaultException(VaultException.Reason.CANCELLED, "Screening was interrupted.", e);
        } catch (RejectedExecutionException e) {
            throw new VaultException(VaultException.Reason.CANCELLED, "The vault is closed.", e);
        }
        return new Result(List.copyOf(run.findings), List.copyOf(run.faults));
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private static List<Specimen> specimens(Draft draft) {
        List<Specimen> specimens =
                new ArrayList<>(List.of(new Specimen(draft.text(), null, draft.origin(), draft.kind())));
        fields(draft).forEach((field, value) -> {
            if (value.length() >= SHORTEST_FIELD) {
                specimens.add(new Specimen(value, field, draft.origin(), draft.kind()));
            }
        });
        return specimens;
    }

    /** All that a draft says besides its text, by the name that a finding's span gives it. */
    public static Map<String, String> fields(Draft draft) {
        Map<String, String> fields = new TreeMap<>(draft.metadata());
        String longNames = fields.keySet().stream()
                .filter(name -> name.length() > LONGEST_PLAIN_NAME)
                .collect(Collectors.joining("\n"));
        // Joined to a metadata field of the same name, so that neither can hide the other.
        fields.merge("(field names)", longNames, String::concat);
        fields.merge("(key)", Objects.requireNonNullElse(draft.key(), ""), String::concat);
        fields.merge("(speaker)", Objects.requireNonNullElse(draft.speaker(), ""), String::concat);
        return fields;
    }

    /** One draft's pass through the detectors, on a thread that the writer can walk away from. */
    private final class Run implements Runnable {
        private final List<Specimen> specimens;
        private final boolean slowToo;
        private final Queue<Finding> findings = new ConcurrentLinkedQueue<>();
        private final Queue<Finding> faults = new ConcurrentLinkedQueue<>();
        private volatile int current;
        private volatile boolean ended;

        Run(List<Specimen> specimens, boolean slowToo) {
            this.slowToo = slowToo;
            this.specimens = specimens;
        }

        @Override
        public void run() {
            try {
                for (int index = 0;
                        index < detectors.size() && !Thread.currentThread().isInterrupted();
                        index++) {
                    current = index;
                    if (slowToo || !detectors.get(index).isSlow()) {
                        inspect(index);
                    }
                }
            } finally {
                ended = true;
            }
        }

        private void inspect(int index) {
            // While a detector is stuck, each new call would cost a thread and the whole time limit.
            if (!stalled.isEmpty() && isStuck(index)) {
                fault(index, "did not finish in time");
                return;
            }
            try {
                specimens.forEach(
                        specimen -> findings.addAll(detectors.get(index).inspect(specimen)));
            } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
                // Its message may quote the text, so it goes nowhere.
                fault(index, "failed");
            }
        }

        private boolean isStuck(int index) {
            stalled.removeIf(run -> run.ended);
            return stalled.stream().anyMatch(run -> run.current == index);
        }

        void giveUp() {
            stalled.add(this);
            fault(current, ended ? "failed" : "did not finish in time");
        }

        private void fault(int index, String how) {
            Detector detector = detectors.get(index);
            String reason = "The detector " + how + ", so the text was not fully screened.";
            faults.add(new Finding(
                    detector.name(),
                    detector.version(),
                    Finding.Kind.POISONING,
                    Severity.MEDIUM,
                    reason,
                    null,
                    List.of()));
        }
    }

    /** Stands in for a detector that is registered and cannot be loaded. */
    private static final class Unloadable implements Detector {
        @Override
        public String name() {
            return "unloadable-detector";
        }

        @Override
        public int version() {
            return 0;
        }

        @Override
        public List<Finding> inspect(Specimen specimen) {
            throw new IllegalStateException("A registered detector could not be loaded");
        }
    }
}
