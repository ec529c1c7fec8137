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
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final Thread listener = new Thread(this::listen);
    private final List<String> said = new ArrayList<>();
    private boolean ended;

    Child(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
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

    /** SIGKILL, or SIGTERM. Through the handle, because {@link Process} would close the pipe with lines still in it. */
    List<String> stop(boolean forcibly) throws InterruptedException {
        Rig.require(process.isAlive(), "A process ended by itself");
        boolean sent = forcibly
                ? process.toHandle().destroyForcibly()
                : process.toHandle().destroy();
        Rig.require(sent && process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS), "A process did not end");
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
