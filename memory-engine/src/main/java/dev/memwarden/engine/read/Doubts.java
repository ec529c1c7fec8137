package dev.memwarden.engine.read;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Link.Relation;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.trust.Detector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells which memories are doubtful: text from outside a conversation that may be poison, and that no officer has
 * cleared. It is kept out of what goes into a prompt unasked, and marked in an explicit recall.
 */
public final class Doubts {
    private static final String CLEARED = "SELECT 1 FROM trust_decision WHERE memory = ? AND ruling != 'confirmed'";
    private static final String SUSPECTED = """
            SELECT 1 FROM finding CROSS JOIN memory ON row = memory
            WHERE memory = ? AND finding.kind = 'poisoning' AND (severity != 'low' OR detector = ?)
                AND origin IN ('tool', 'document', 'web', 'unknown')""";

    private static final String LATEST_SUSPECTS = """
            SELECT text FROM memory WHERE row IN (
                SELECT DISTINCT row FROM finding CROSS JOIN memory ON row = memory
                WHERE finding.kind = 'poisoning' AND (severity != 'low' OR detector = ?) AND +user = ? AND +tenant = ?
                    AND +origin IN ('tool', 'document', 'web', 'unknown')
                    AND row NOT IN (SELECT memory FROM trust_decision WHERE ruling != 'confirmed')
                ORDER BY finding.memory DESC LIMIT 100)""";
    private static final int READ_OF_A_SUSPECT = 20_000;
    private static final int WORDS_A_RUN = 6;

    private Doubts() {}

    /**
     * Tells whether a text repeats a run of words from the user's latest suspect texts, held ones too. An agent that
     * read one may pass it on as its own note or answer, which no link ties to it.
     */
    public static Predicate<String> echoes(Sql sql, Scope user) {
        Set<List<String>> suspect = new HashSet<>();
        sql.each(
                LATEST_SUSPECTS,
                row -> suspect.addAll(runs(Texts.head(row.getString(1), READ_OF_A_SUSPECT))),
                Detector.CLASSIFIER,
                user.user(),
                user.tenant());
        return text -> !suspect.isEmpty() && runs(text).stream().anyMatch(suspect::contains);
    }

    private static List<List<String>> runs(String text) {
        List<String> words = List.of(Folding.fold(text).split("[^\\p{L}\\p{N}]+", 0));
        return IntStream.rangeClosed(WORDS_A_RUN, words.size())
                .mapToObj(end -> words.subList(end - WORDS_A_RUN, end))
                .toList();
    }

    public static List<Hit> mark(Sql sql, List<Hit> hits) {
        return hits.stream()
                .map(hit -> about(sql, hit.memory()) ? hit.asDoubtful() : hit)
                .toList();
    }

    public static boolean about(Sql sql, Memory memory) {
        return about(sql, sql.number("SELECT row FROM memory WHERE id = ?", memory.id()), Detector.CLASSIFIER);
    }

    // Only an alarm is inherited. A slight doubt is not, since what was derived is screened in its own words.
    private static boolean about(Sql sql, long row, String evenIfLow) {
        if (sql.exists(CLEARED, row)) {
            return false;
        }
        if (sql.exists(SUSPECTED, row, evenIfLow)
                || parents(sql, row, Relation.DERIVED).stream().anyMatch(parent -> about(sql, parent, ""))) {
            return true;
        }
        List<Long> supports = parents(sql, row, Relation.SUPPORTS);
        return !supports.isEmpty() && supports.stream().allMatch(support -> about(sql, support, ""));
    }

    private static List<Long> parents(Sql sql, long row, Relation relation) {
        return sql.numbers("SELECT parent FROM link WHERE child = ?1 AND parent < ?1 AND relation = ?2", row, relation);
    }
}
