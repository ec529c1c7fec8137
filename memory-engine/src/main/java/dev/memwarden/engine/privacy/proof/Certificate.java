package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A signed certificate of erasure. It needs no vault to be checked or printed. */
public final class Certificate {
    static final String FORMAT = "memwarden-erasure-certificate";
    static final int VERSION = 1;

    /** How far an erasure got. */
    public enum Outcome {
        ERASED,
        PARTLY_ERASED,
        NOTHING_FOUND;

        /** "erased", "partly erased" or "nothing found". */
        public String words() {
            return Texts.word(this).replace('_', ' ');
        }
    }

    /**
     * What checking a certificate's file found.
     *
     * @param fingerprint of the key that the file names, to be compared with the vault's
     * @param problem why it is not valid; empty if it is
     */
    public record Check(boolean valid, String fingerprint, String problem) {}

    /** A file, database or host that held the data, and whether it still does. */
    public record Source(String id, String kind, String name, long records, boolean cleaned, String state) {}

    private final String json;
    private final JsonNode content;

    Certificate(String json) {
        this.json = json;
        content = Json.mapper().readTree(json);
    }

    /** Checks the signature and, if a fingerprint is given, that it is that key's. */
    public static Check verify(Path file, @Nullable String fingerprint) {
        SignedJson.Checked checked = SignedJson.verify(file, FORMAT, VERSION);
        if (checked.valid() && fingerprint != null && !checked.signedBy(fingerprint)) {
            return new Check(false, checked.fingerprint(), "It was signed with another key than the one given.");
        }
        return new Check(checked.valid(), checked.fingerprint(), checked.problem());
    }

    /** The id of the erasure, which all editions of its certificate share. */
    public String erasure() {
        return content.path("erasure").asString();
    }

    /** The id of the request that it answers. */
    public String request() {
        return content.at("/case/request").asString();
    }

    public String reference() {
        return content.at("/case/reference").asString();
    }

    public Instant issuedAt() {
        return Instant.parse(content.path("issuedAt").asString());
    }

    public Outcome outcome() {
        return Texts.constant(Outcome.class, content.path("outcome").asString().replace(' ', '_'));
    }

    /** The outcome in a sentence or two, with counts. */
    public String summary() {
        return content.path("summary").asString();
    }

    public long erased() {
        return content.path("erased").asLong();
    }

    public List<Source> sources() {
        return content.path("sources")
                .valueStream()
                .map(one -> new Source(
                        one.path("id").asString(),
                        one.path("kind").asString(),
                        one.path("name").asString(""),
                        one.path("records").asLong(),
                        one.path("cleaned").asBoolean(),
                        one.path("state").asString()))
                .toList();
    }

    /** Whether all that remains is held, or kept on a legal ground, so that nothing is left to do. */
    public boolean leavesOnlyWhatMustStay() {
        return content.at("/counts/undecided").asLong() == 0
                && content.at("/checks/strays").isEmpty()
                && sources().stream().allMatch(Source::cleaned);
    }

    /** The signed document. */
    public String json() {
        return json;
    }

    /** Refuses places that could not take a vault's next certificate, before the erasure is done. */
    public static void checkOutputs(OutputFiles outputs, String vault, @Nullable Path json, @Nullable Path pdf) {
        if (json != null) {
            outputs.check(json, ProtectedFile.newest(ProtectedFile.Kind.CERTIFICATE, vault));
        }
        if (pdf != null) {
            outputs.check(pdf, ProtectedFile.newest(ProtectedFile.Kind.CERTIFICATE_PDF, vault));
        }
        if (json != null && pdf != null) {
            OutputFiles.requireDistinct(json, pdf);
        }
    }

    public void writeJson(OutputFiles outputs, Path file) {
        outputs.write(
                file,
                new ProtectedFile(
                        ProtectedFile.Kind.CERTIFICATE,
                        content.path("vault").asString(),
                        issuedAt().getEpochSecond()),
                json);
    }

    /** When the newest backup or export that may still hold the data was made. */
    public Optional<Instant> newestCopy() {
        return content.path("copies")
                .valueStream()
                .map(copy -> Instant.parse(copy.path("at").asString()))
                .max(Comparator.naturalOrder());
    }
}
