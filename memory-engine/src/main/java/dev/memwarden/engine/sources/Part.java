package dev.memwarden.engine.sources;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.erase.Cleaners;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Formats;
import dev.memwarden.readers.input.Input;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One file or database of an import: a source of its own in the vault. */
interface Part {
    /** Its path within the folder or archive; empty if it is the whole import. */
    default String name() {
        return "";
    }

    /** Its bytes, or 0 where they are not known. */
    default long size() {
        return 0;
    }

    /** How many of its bytes have been read. */
    default long position() {
        return 0;
    }

    /** Tells the format's id, if one is found, and then streams the records. */
    void read(ImportOptions options, Consumer<String> format, Sink sink);

    /** Whether Memwarden can erase from it, given the format that it was read in. */
    default boolean canErase(String format) {
        return false;
    }

    /** Takes hold of it in order to erase from it. Only for a part that {@link #canErase}. */
    default Eraser clean(String format) {
        throw new IllegalStateException("Nothing can be erased from this part");
    }

    /** The names of the files beside it from which an erasure removes the same records. */
    default List<String> companions(String format) {
        return List.of();
    }

    /** A file, whose format is told from its content. */
    record File(String name, Input input) implements Part {
        @Override
        public boolean canErase(String format) {
            return input.file().isPresent() && Cleaners.covers(format);
        }

        @Override
        public Eraser clean(String format) {
            return Cleaners.ofFile(input, format);
        }

        @Override
        public List<String> companions(String format) {
            return Cleaners.companions(input.file().orElseThrow(), format).stream()
                    .map(file -> Cleaners.nameOf(file))
                    .toList();
        }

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
            try (Content content = Content.of(input, !name.isEmpty())) {
                Optional<Format> found = content.isBlank() ? Optional.empty() : Formats.detect(content, options);
                if (found.isPresent()) {
                    format.accept(found.get().id());
                    Formats.read(found.get(), content, options, sink);
                } else if (content.isBlank()) {
                    sink.skip("empty file");
                    sink.partial("A file is empty, as a failed export leaves it.");
                } else if (name.isEmpty()) {
                    sink.cutShort("line 1", Formats.UNKNOWN);
                } else {
                    sink.skip("file in no known format");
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
    }
}
