package dev.memwarden.benchmarks.faults;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Another JVM, and the lines that it has said. */
final class Child implements AutoCloseable {
    /** The ways to end it, with their numbers. */
    enum Signal {
        INT(2),
        KILL(9),
        TERM(15);

        private final int number;

        Signal(int number) {
            this.number = number;
        }
    }

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final Thread listener = new Thread(this::listen);
    private final List<String> said = new ArrayList<>();
    private boolean ended;

    Child(List<String> command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(new ArrayList<>(command)).redirectError(ProcessBuilder.Redirect.INHERIT);
        if (System.getProperty("os.name").equals("Linux")) {
            // A script's background job ignores SIGINT, and so would its children.
            builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        }
        builder.environment().put("MALLOC_ARENA_MAX", "1");
        process = builder.start();
        listener.start();
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits for the first line that starts so. */
    synchronized String await(String start) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (said.stream().noneMatch(line -> line.startsWith(start))) {
            Rig.require(!ended && System.nanoTime() < deadline, "A process ended or hung before it said " + start);
            wait(1000);
        }
        return said.stream().filter(line -> line.startsWith(start)).findFirst().orElseThrow();
    }

    /** Returns all that it said. */
    List<String> stop(Signal signal) throws IOException, InterruptedException {
        Rig.require(process.isAlive(), "A process ended by itself");
        // Through the handle, because Process would close the pipe with lines still in it.
        boolean sent =
                switch (signal) {
                    case KILL -> process.toHandle().destroyForcibly();
                    case TERM -> process.toHandle().destroy();
                    case INT ->
                        new ProcessBuilder("sh", "-c", "kill -INT " + process.pid())
                                        .start()
                                        .waitFor()
                                == 0;
                };
        Rig.require(sent && process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS), "A process did not end");
        Rig.require(process.exitValue() == 128 + signal.number, "A process did not end by SIG" + signal);
        listener.join();
        return List.copyOf(said);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void listen() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                hear(line);
            }
        } catch (IOException closed) {
            // The run is over, and this process with it.
        }
        hear(null);
    }

    private synchronized void hear(@Nullable String line) {
        ended = line == null;
        if (line != null) {
            said.add(line);
        }
        notifyAll();
    }
}
