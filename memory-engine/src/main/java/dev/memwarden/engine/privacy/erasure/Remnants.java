package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.RecordKeys;
import java.nio.CharBuffer;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Lets a restore keep what a redaction or a correction left of a memory. The ledger may hold no text, so it notes where
 * to cut the original. Words that an officer put in are not noted, and come back as a gap
 * unless the vault that is replaced still has them.
 */
public final class Remnants {
    private final MemoryRows rows;
    private final Ledger ledger;
    private final KeyedHash hash;

    public Remnants(MemoryRows rows, Ledger ledger, KeyedHash hash) {
        this.rows = rows;
        this.ledger = ledger;
        this.hash = hash;
    }

    /** None for what is made again anyway: a derived memory, or a block. */
    public Optional<LedgerEntry.Remnant> of(Memory original, List<Mention> mentions, Draft replacement) {
        if (original.source() == null || original.kind().equals(Kinds.BLOCK)) {
            return Optional.empty();
        }
        List<LedgerEntry.Cut> cuts = Portion.cut(original.text(), mentions).equals(replacement.text())
                ? mentions.stream()
                        .map(mention -> new LedgerEntry.Cut(mention.start(), mention.end()))
                        .toList()
                : List.of(difference(original.text(), replacement.text()));
        byte[] fingerprint = RecordKeys.of(hash, original.source(), replacement).fingerprint();
        return Optional.of(new LedgerEntry.Remnant(
                original.id(),
                cuts,
                Fields.of(original).equals(Fields.of(replacement)),
                HexFormat.of().formatHex(fingerprint)));
    }

    /**
     * What to store in place of the entry's memories in a restored database.
     *
     * @param erasedRecords fingerprints from the whole ledger, since a replacement may have been erased in its turn
     */
    List<Rewrite> rewrites(Sql sql, LedgerEntry entry, Set<String> erasedRecords) {
        List<Rewrite> rewrites = new ArrayList<>();
        for (LedgerEntry.Remnant remnant : entry.remnants()) {
            rows.byId(sql, remnant.memory())
                    .filter(row -> !(entry.corrects() && hasCorrection(sql, row.memory())))
                    .flatMap(row -> latest(
                                    row.memory(), row.memory().text(), remnant, remnant.keepsFields(), erasedRecords)
                            .map(rewrite -> rewrite.succeeding(sql, row.row())))
                    .ifPresent(rewrites::add);
        }
        return rewrites;
    }

    /** Follows a memory through later erasures. The right cuts are those that give the fingerprint noted with them. */
    private Optional<Rewrite> latest(
            Memory original, String text, LedgerEntry.Remnant remnant, boolean keepsFields, Set<String> erasedRecords) {
        String rest = cut(text, remnant);
        if (!erasedRecords.contains(remnant.replacement())) {
            return Optional.of(Rewrite.remaining(original, rest, keepsFields));
        }
        return ledger.unapplied().stream()
                .flatMap(later -> later.remnants().stream())
                .filter(next -> !next.replacement().equals(remnant.replacement())
                        && next.cuts().stream().allMatch(cut -> cut.end() <= rest.length()))
                .filter(next -> next.replacement()
                        .equals(HexFormat.of()
                                .formatHex(Rewrite.remaining(original, cut(rest, next), true)
                                        .fingerprint(hash))))
                .findFirst()
                .flatMap(next -> latest(original, rest, next, keepsFields && next.keepsFields(), erasedRecords));
    }

    /** A restore over the vault itself has brought the right value along, as the next version. */
    private boolean hasCorrection(Sql sql, Memory wrong) {
        return rows.versions(sql, wrong.firstId()).stream()
                .anyMatch(row -> row.memory().version() > wrong.version());
    }

    private static String cut(String text, LedgerEntry.Remnant remnant) {
        return Portion.cut(
                text,
                remnant.cuts().stream()
                        .map(cut -> new Mention(cut.start(), cut.end(), Clue.FULL_NAME))
                        .toList());
    }

    /** From the first word that differs to the last. */
    private static LedgerEntry.Cut difference(String before, String after) {
        int head = commonPrefix(before, after);
        int tail = commonPrefix(
                new StringBuilder(before.substring(head)).reverse(),
                new StringBuilder(after.substring(head)).reverse());
        BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
        words.setText(before);
        int end = before.length() - tail;
        return new LedgerEntry.Cut(
                words.isBoundary(head) ? head : words.preceding(head),
                words.isBoundary(end) ? end : words.following(end));
    }

    private static int commonPrefix(CharSequence first, CharSequence second) {
        int mismatch = CharBuffer.wrap(first).mismatch(CharBuffer.wrap(second));
        return mismatch < 0 ? first.length() : mismatch;
    }
}
