package dev.memwarden.readers;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Account;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Part;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.account.AccountedReading;
import dev.memwarden.readers.account.UnknownText;
import dev.memwarden.readers.chroma.Chroma;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.qdrant.Qdrant;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A file, whose format is told from its content. */
record FilePart(String name, Input input) implements Part {
    @Override
    public long size() {
        return input.size();
    }

    @Override
    public long position() {
        return Math.min(input.position(), input.size());
    }

    @Override
    public void read(ImportOptions options, Consumer<String> format, Sink sink) {
        if (!name.isEmpty() && (Chroma.isVectorFile(input) || Qdrant.isLock(input))) {
            passOver(name, "vector index or lock file", sink);
            return;
        }
        try (Content content = Content.of(input, !name.isEmpty())) {
            String shown = name.isEmpty() ? input.name() : name;
            boolean unknown = UnknownText.FORMAT.equals(options.format());
            Optional<Format> found = content.isBlank() || unknown ? Optional.empty() : Formats.detect(content, options);
            boolean text = content.json().isPresent() || !content.prose().isEmpty();
            if (found.isPresent()) {
                format.accept(found.get().id());
                new AccountedReading(content, options, sink).read(found.get(), shown);
            } else if (content.isBlank()) {
                passOver(shown, "empty file", sink);
                sink.partial("A file is empty, as a failed export leaves it.");
            } else if (!text
                    && input.named(".db", ".sqlite", ".sqlite3")
                    && (name.isEmpty() || !input.named("thumbs.db"))) {
                sink.cutShort(
                        "the start",
                        "It does not start as a SQLite database does: it is damaged, encrypted or of another kind.");
            } else if (name.isEmpty()) {
                sink.cutShort("line 1", Formats.UNKNOWN);
            } else if (text) {
                format.accept(UnknownText.FORMAT);
                new AccountedReading(content, options, sink).readUnknown(shown);
            } else {
                passOver(shown, "file in no known format", sink);
                if (input.named(".csv", ".tsv", ".jsonl", ".md")) {
                    sink.warn("A file was left out, since its format is not known. " + Formats.UNMARKED);
                }
            }
        } catch (VaultException e) {
            if (e.reason() != VaultException.Reason.BAD_INPUT) {
                throw e;
            }
            sink.cutShort("line 1", e.getMessage());
        }
    }

    @Override
    public Optional<String> whyNotErasable(String format) {
        if (erasing(format) instanceof Erasing.None none) {
            return Optional.of(none.reason());
        }
        return input.file().isPresent()
                ? Optional.empty()
                : Optional.of("It is in an archive, or came through a pipe.");
    }

    @Override
    public Eraser eraser(String format) {
        return ((Erasing.By) erasing(format)).eraser().apply(input);
    }

    @Override
    public List<String> companions(String format) {
        return Formats.of(format)
                .flatMap(known -> input.file().map(known::companions))
                .orElse(List.of());
    }

    @Override
    public Optional<Part> afresh() {
        return input.file().filter(Files::exists).map(file -> new FilePart(name, Input.of(file)));
    }

    private Erasing erasing(String format) {
        return Formats.of(format)
                .map(known -> known.erasing(input))
                .orElse(new Erasing.None("Its format is not known."));
    }

    private static void passOver(String file, String reason, Sink sink) {
        sink.skip(reason);
        sink.account(Account.ofFile("", file, Account.Fate.PASSED_OVER, reason));
    }
}
