package dev.memwarden.engine.sources;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.files.KeyedHash;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The keyed hashes by which a record is found again in its source, even after its memory has been erased.
 *
 * @param key of its scope and id or, with no id, of its words and time; in hexadecimal
 * @param digest of its content
 */
record RecordHashes(String key, String digest) {
    /** Of the record as the source has it, before any option fills in its scope. */
    static RecordHashes of(KeyedHash hash, Entry entry) {
        Draft draft = entry.draft();
        Scope scope = entry.ownScope();
        String id = draft.sourceId();
        boolean anonymous = id == null;
        byte[] key = hash.inGroup(
                hash.of("source scope", scope.app(), scope.tenant(), scope.user(), scope.agent(), scope.session()),
                "source key",
                id,
                anonymous ? draft.text() : null,
                anonymous ? draft.createdAt() : null,
                anonymous ? draft.role() : null,
                anonymous ? draft.speaker() : null);
        return of(key, hash.of("source digest", draft.text()));
    }

    /** Those that release 1 gave the record, if it knew it by another id. */
    static Optional<RecordHashes> former(KeyedHash hash, Entry entry) {
        return Optional.ofNullable(entry.formerId())
                .map(id -> of(hash, new Entry(entry.draft().withSourceId(id), entry.place(), entry.locator(), false)));
    }

    static RecordHashes of(byte[] key, byte[] digest) {
        return new RecordHashes(HexFormat.of().formatHex(key), HexFormat.of().formatHex(digest));
    }

    byte[] keyBytes() {
        return HexFormat.of().parseHex(key);
    }

    byte[] digestBytes() {
        return HexFormat.of().parseHex(digest);
    }

    long number() {
        return HexFormat.fromHexDigitsToLong(key, key.length() - 16, key.length());
    }
}
