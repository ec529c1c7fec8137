package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.sources.format.Content;
import dev.memwarden.engine.sources.format.Entry;
import dev.memwarden.engine.sources.format.HermesNotes;
import dev.memwarden.engine.sources.format.ServerMemory;
import dev.memwarden.engine.sources.input.Encoding;
import dev.memwarden.engine.sources.input.Input;
import dev.memwarden.engine.sources.input.Limits;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites a text file without some records. Its encoding, line ends, permissions and other lines stay as they are. */
final class TextCleaning implements Cleaning {
    private static final Pattern AFTER_LINE = Pattern.compile("(?<=\n)|(?<=\r)(?!\n)");

    private final Path file;
    private final String format;
    private final byte[] before;
    private final Content content;
    private byte[] after;

    TextCleaning(Path file, String format, Charset charset) {
        this.file = file;
        this.format = format;
        this.before = bytes();
        this.after = before;
        this.content =
                Content.of(Input.of(String.valueOf(file.getFileName()), before).in(charset), false);
    }

    @Override
    public Content content() {
        return content;
    }

    @Override
    public boolean hasStableIds() {
        return false;
    }

    @Override
    public void remove(List<Entry> records, Consumer<Consumer<Entry>> others) {
        Encoding encoding = content.input().encoding();
        String text = content.input().wholeText();
        if (!Arrays.equals(encoding.encode(text), before)) {
            throw VaultException.badInput(
                    "The file holds bytes that are not valid text, which writing it again would change.");
        }
        List<String> lines = List.of(AFTER_LINE.split(text));
        Set<List<String>> locators = records.stream().map(Entry::locator).collect(Collectors.toSet());
        after = encoding.encode(
                format.equals(ServerMemory.ID) ? GraphLines.without(lines, locators) : withoutLines(lines, locators));
    }

    @Override
    public void commit() {
        try {
            PrivateFiles.replace(file, out -> out.write(after), next -> {
                copyPermissions(next);
                // The other program takes no lock, so this is as close as a check can come to the swap.
                if (!Files.isWritable(file) || !Arrays.equals(bytes(), before)) {
                    throw new VaultException(
                            VaultException.Reason.CONFLICT, "The file is read-only, or changed just now.");
                }
            });
        } catch (IOException e) {
            throw PrivateFiles.failure("write the file", e);
        }
    }

    @Override
    public List<String> compact(boolean mayLock) {
        return List.of("The file's earlier content in version control, in snapshots and in the disk's free space.");
    }

    @Override
    public void close() {
        content.close();
    }

    private String withoutLines(List<String> lines, Set<List<String>> locators) {
        BitSet gone = new BitSet();
        locators.forEach(range -> gone.set(Integer.parseInt(range.get(0)), Integer.parseInt(range.get(1))));
        List<String> kept = new ArrayList<>();
        for (int at = 0; at < lines.size(); at++) {
            boolean leftOver = isSeparator(lines.get(at)) && (kept.isEmpty() || isSeparator(kept.get(kept.size() - 1)));
            if (!gone.get(at) && !leftOver) {
                kept.add(lines.get(at));
            }
        }
        if (!kept.isEmpty() && isSeparator(kept.get(kept.size() - 1))) {
            kept.remove(kept.size() - 1);
        }
        return String.join("", kept);
    }

    private boolean isSeparator(String line) {
        return format.equals(HermesNotes.ID) && line.stripTrailing().equals(HermesNotes.SEPARATOR);
    }

    private void copyPermissions(Path next) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(next, PosixFileAttributeView.class);
        if (view != null) {
            PosixFileAttributes original = Files.readAttributes(file, PosixFileAttributes.class);
            view.setPermissions(original.permissions());
            view.setGroup(original.group());
            view.setOwner(original.owner());
        }
    }

    private byte[] bytes() {
        try {
            if (Files.size(file) > Limits.RECORD_CHARS) {
                throw VaultException.badInput(
                        "The file is larger than the 32 MB that can be written again. Use the work list.");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }
}
