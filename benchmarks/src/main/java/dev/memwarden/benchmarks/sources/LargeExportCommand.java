package dev.memwarden.benchmarks.sources;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.Formats;
import dev.memwarden.readers.account.AccountedReading;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.input.Input;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "large-export",
        description = "Streams an invented store. Limit the heap with BENCHMARK_JAVA_OPTIONS=-Xmx256m.")
public final class LargeExportCommand implements Callable<Integer> {
    /** What is written: a ChatGPT export, a Claude Code transcript or Hermes' database. */
    enum Store {
        json,
        jsonl,
        sqlite
    }

    private static final int MESSAGES = 20;
    private static final String WORDS = "the ferry left the harbour before the lamps were lit ".repeat(12);

    @Option(names = "--megabytes", description = "The export's size. Default: 1024.")
    private int megabytes = 1024;

    @Option(names = "--padding", description = "Characters of each message that are not its text. Default: 200.")
    private int padding = 200;

    @Option(names = "--store", description = "One of: ${COMPLETION-CANDIDATES}. Default: json.")
    private Store store = Store.json;

    @Option(names = "--import", description = "Import it into a vault, rather than only reading it.")
    private boolean throughVault;

    @Override
    public Integer call() throws IOException, SQLException {
        try (Scratch scratch = new Scratch()) {
            Path export = scratch.next();
            long written =
                    switch (store) {
                        case json -> write(export);
                        case jsonl -> LargeStores.transcript(export, (long) megabytes << 20);
                        case sqlite -> LargeStores.database(export, (long) megabytes << 20);
                    };
            long start = System.nanoTime();
            long read = throughVault ? importInto(scratch.next(), export) : read(export);
            System.out.printf(
                    Locale.ROOT,
                    "%,d of %,d messages from %,d MB in %.1f s, with a heap of at most %d MB%n",
                    read,
                    written,
                    Files.size(export) >> 20,
                    (System.nanoTime() - start) / 1e9,
                    Runtime.getRuntime().maxMemory() >> 20);
            return read == written ? 0 : 1;
        }
    }

    private static long read(Path export) {
        AtomicLong count = new AtomicLong();
        try (Content content = Content.of(Input.of(export), false)) {
            Sink counting = new Sink() {
                @Override
                public void accept(Entry entry) {
                    count.incrementAndGet();
                }

                @Override
                public void reject(String place, String reason) {
                    System.err.println(place + ": " + reason);
                }
            };
            new AccountedReading(content, ImportOptions.defaults(), counting)
                    .read(Formats.detect(content, ImportOptions.defaults()).orElseThrow(), "");
        }
        return count.get();
    }

    private static long importInto(Path folder, Path export) {
        try (Credential passphrase = Credential.passphrase("a passphrase for the benchmark".toCharArray());
                Vault vault = Vault.create(
                                folder,
                                passphrase,
                                VaultOptions.defaults().withBackground(false).withEmbedder(Embedder.BUNDLED))
                        .vault()) {
            return vault.sources()
                    .importFrom(export, ImportOptions.defaults(), Progress.NONE)
                    .counts()
                    .stored();
        }
    }

    /** One line of JSON, as the real export is. Returns the number of messages. */
    private long write(Path export) throws IOException {
        long conversations = 0;
        try (Writer out = Files.newBufferedWriter(export)) {
            for (long size = 0; size < (long) megabytes << 20; conversations++) {
                String conversation = (size == 0 ? "[" : ",") + conversation(conversations);
                out.write(conversation);
                size += conversation.length();
            }
            out.write("]");
        }
        return conversations * MESSAGES;
    }

    private JsonNode conversation(long number) {
        ObjectNode conversation = Json.object()
                .put("id", "c" + number)
                .put("create_time", 1_767_261_600.25)
                .put("current_node", "m" + MESSAGES);
        ObjectNode nodes = conversation.putObject("mapping");
        for (int index = 1; index <= MESSAGES; index++) {
            ObjectNode message = nodes.putObject("m" + index)
                    .put("parent", "m" + (index - 1))
                    .putObject("message")
                    .put("id", "m" + index);
            message.putObject("author").put("role", index % 2 == 1 ? "user" : "assistant");
            message.putObject("content").putArray("parts").add(number + "." + index + " " + WORDS);
            message.putObject("metadata").put("citations", "x".repeat(padding));
        }
        return conversation;
    }
}
