package dev.memwarden.readers.transcript;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonBytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Blanks records where they stand in a JSON or JSON Lines file. No byte moves and the file stays the same file, since a
 * host may have it open to append, and may keep offsets into it elsewhere. So its links and permissions stay too.
 */
final class TranscriptEraser implements Eraser {
    private record Patch(long offset, byte[] before, byte[] after, boolean heldRecords) {}

    private final Input input;
    private final Format format;
    private final Content content;
    private final Map<List<String>, String> remainders = new HashMap<>();
    private List<Entry> going = List.of();
    private Consumer<Consumer<Entry>> staying = visitor -> {};
    private Leftovers leftovers = Leftovers.NONE;

    TranscriptEraser(Input input, Format format) {
        this.input = input;
        this.format = format;
        // As a member it heeds no option that was meant for another file of its folder.
        this.content = Content.of(input, true);
    }

    @Override
    public void read(ImportOptions options, Consumer<Entry> visitor, ReadFaults faults) {
        format.readEntries(content, options, visitor, faults);
    }

    @Override
    public void keep(Entry record, String text) {
        remainders.put(record.locator(), text);
    }

    @Override
    public void remove(List<Entry> records, Consumer<Consumer<Entry>> others) {
        going = records;
        staying = others;
    }

    @Override
    public void scrub(Leftovers people) {
        leftovers = people;
    }

    @Override
    public void commit() {
        ErasedTexts erased = new ErasedTexts(going, remainders, leftovers);
        staying.accept(erased::spare);
        List<Patch> patches = new ArrayList<>();
        try {
            JsonBytes.each(input, stretch -> patch(stretch, erased).ifPresent(patches::add));
            // Should the process die between two lines, the records are still there to find their copies by.
            patches.sort(Comparator.comparing(Patch::heldRecords));
            if (!patches.isEmpty()) {
                write(input.file().orElseThrow(), patches);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write the file", e);
        }
    }

    @Override
    public List<String> compact(boolean mayLock) {
        return List.of(
                "The file's earlier content in version control, in snapshots and in the disk's free space.",
                "What the model's provider keeps of the conversation, and reasoning that it stored in the file under its own key.");
    }

    @Override
    public void close() {
        content.close();
    }

    private Optional<Patch> patch(JsonBytes.Stretch stretch, ErasedTexts erased) {
        byte[] before = stretch.bytes();
        Charset charset = input.encoding().charset();
        if (!Arrays.equals(new String(before, charset).getBytes(charset), before)) {
            // A line that was cut inside a character. This encoding gives back every byte as it was.
            charset = StandardCharsets.ISO_8859_1;
        }
        Blanking blanking = new Blanking(new String(before, charset), stretch.line(), charset, erased);
        byte[] after = blanking.result().getBytes(charset);
        if (after.length != before.length) {
            throw VaultException.badInput("The file's encoding allows no change in place. Use the work list.");
        }
        int from = Arrays.mismatch(before, after);
        int to = before.length;
        while (from >= 0 && before[to - 1] == after[to - 1]) {
            to--;
        }
        return from < 0
                ? Optional.empty()
                : Optional.of(new Patch(
                        stretch.offset() + from,
                        Arrays.copyOfRange(before, from, to),
                        Arrays.copyOfRange(after, from, to),
                        blanking.heldRecords()));
    }

    private static void write(Path file, List<Patch> patches) throws IOException {
        if (!Files.isWritable(file)) {
            throw new VaultException(VaultException.Reason.CONFLICT, "The file is read-only.");
        }
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            for (Patch patch : patches) {
                byte[] now = new byte[patch.before.length];
                open.seek(patch.offset);
                if (open.read(now) != now.length || !Arrays.equals(now, patch.before)) {
                    throw new VaultException(
                            VaultException.Reason.CONFLICT,
                            "The file was written anew just now, so nothing was erased there.");
                }
            }
            for (Patch patch : patches) {
                open.seek(patch.offset);
                open.write(patch.after);
            }
            open.getFD().sync();
        }
    }
}
