package dev.memwarden.engine.sources;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.store.Database;
import dev.memwarden.readers.input.Bundle;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An import's target while it is open.
 *
 * @param refused the files and folders in it that could not be opened
 * @param skipped the kind of each thing in it that was passed over
 */
record Opened(List<Part> parts, List<Bundle.Refusal> refused, List<String> skipped, Runnable closer)
        implements AutoCloseable {

    /** A file, a folder or an archive. A vault's own files are never opened, since that would drop its locks. */
    static Opened files(Path path, @Nullable Charset encoding) {
        Path folder = Files.isDirectory(path) ? path : path.getParent();
        boolean locked = Files.isDirectory(path) || Database.carriesLocks(String.valueOf(path.getFileName()));
        if (folder != null && locked && Vault.exists(folder)) {
            return refusal("This is a vault. To audit another Memwarden, make a backup there and import that.");
        }
        if (!Files.exists(path)) {
            return refusal("There is no such file or folder.");
        }
        if (Locator.isBackup(path)) {
            return refusal(
                    "This is a Memwarden backup, which needs the passphrase or the recovery key of its own vault.");
        }
        Bundle bundle = Bundle.open(path, Vault::exists);
        List<Part> parts = bundle.parts().stream()
                .<Part>map(part -> new Part.File(part.name(), part.input().in(encoding)))
                .toList();
        return new Opened(parts, bundle.refusals(), bundle.skipped(), bundle::close);
    }

    static Opened refusal(String reason) {
        return new Opened(List.of(), List.of(new Bundle.Refusal("", reason)), List.of(), () -> {});
    }

    void noteIn(ImportTally tally) {
        refused.forEach(refusal -> tally.reject(refusal.name(), "the start", refusal.reason()));
        skipped.forEach(tally::skip);
    }

    @Override
    public void close() {
        closer.run();
    }
}
