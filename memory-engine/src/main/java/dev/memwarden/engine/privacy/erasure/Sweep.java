package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.browse.SavedFilters;
import dev.memwarden.engine.privacy.pii.Lexicon;
import dev.memwarden.engine.privacy.subject.Clue;
import dev.memwarden.engine.privacy.subject.Mention;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.privacy.subject.SubjectMatcher;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Cuts the subject's identifiers out of all text that does not belong to a memory: sources' names, officers' reasons,
 * saved filters, rejected records. It goes by the schema, so a new table is covered from its first day.
 */
final class Sweep {
    /** Tables that hold memories, or no free text, or that are cleaned in a way of their own. */
    private static final Set<String> PASSED_OVER = Set.of(
            "memory",
            "change",
            "audit",
            "audit_note",
            "request",
            "erasure",
            "certificate",
            "ledger_entry",
            "suppression",
            "suppressed");

    /** Rows that hang from a memory go with it, and those of a memory that is knowingly kept must stay true to it.
     * The served log is the exception, since it also names the reader's agent and session. */
    private static final String HANGS_FROM_MEMORY = """
            SELECT 1 FROM pragma_foreign_key_list(?1) AS key JOIN pragma_table_info(?1) AS field ON field.name = key."from"
            WHERE key."table" = 'memory' AND (field."notnull" OR field.pk)""";

    private static final Set<Column> FILE_NAMES = Set.of(
            new Column("source", "name"),
            new Column("source_import", "location"),
            new Column("source_part", "name"),
            new Column("source_rejection", "file"));

    /** A column of free text. */
    record Column(String table, String name) {
        void each(Sql sql, Consumer<String> visitor) {
            sql.each(
                    "SELECT DISTINCT \"%s\" FROM \"%s\" WHERE \"%1$s\" != ''".formatted(name, table),
                    row -> visitor.accept(row.getString(1)));
        }

        void replace(Sql sql, String value, String with) {
            sql.update(
                    "UPDATE OR REPLACE \"%s\" SET \"%s\" = ? WHERE \"%2$s\" = ?".formatted(table, name), with, value);
        }
    }

    private final Engine engine;
    private final Subject subject;
    private final SubjectMatcher matcher;

    Sweep(Engine engine, Subject subject, SubjectMatcher matcher) {
        this.engine = engine;
        this.subject = subject;
        this.matcher = matcher;
    }

    static List<Column> columns(Sql sql) {
        return sql
                .list(
                        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'",
                        row -> row.getString(1))
                .stream()
                .filter(table -> table.equals("served")
                        || !(PASSED_OVER.contains(table) || sql.exists(HANGS_FROM_MEMORY, table)))
                .flatMap(table -> sql
                        .list(
                                "SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'",
                                row -> new Column(table, row.getString(1)),
                                table)
                        .stream())
                .toList();
    }

    void run(Sql sql) {
        SavedFilters.removeMentioning(
                sql, value -> subject.userIds().contains(value) || !clean(value).equals(value));
        for (Column column : columns(sql)) {
            Map<String, String> changes = new HashMap<>();
            column.each(
                    sql,
                    value -> changes.put(
                            value, FILE_NAMES.contains(column) ? withoutLogins(clean(value)) : clean(value)));
            changes.entrySet().removeIf(change -> change.getKey().equals(change.getValue()));
            changes.forEach((value, cleaned) -> column.replace(sql, value, cleaned));
        }
        sweepNotes(sql);
        forgetReadings(sql);
    }

    /** The served log also says what the subject's own agents read of memories that are shared, and so stay. */
    private void forgetReadings(Sql sql) {
        for (String user : subject.userIds()) {
            sql
                    .list(
                            """
                            SELECT app, tenant FROM memory WHERE user = ?1 UNION SELECT app, tenant FROM memory
                            WHERE row IN (SELECT memory FROM served) AND audience != 'user'""",
                            row -> Scope.ofUser(user).withApp(row.getString(1)).withTenant(row.getString(2)),
                            user)
                    .stream()
                    .filter(scope -> subject.tenant() == null || scope.tenant().equals(subject.tenant()))
                    .forEach(scope -> sql.update(
                            "DELETE FROM served WHERE space = ?", engine.seals().space(scope, Audience.USER)));
        }
    }

    /** A note is sealed, so it is written again rather than edited. */
    private void sweepNotes(Sql sql) {
        for (Map.Entry<Long, String> note :
                sql.list("SELECT entry, text FROM audit_note", row -> Map.entry(row.getLong(1), row.getString(2)))) {
            String cleaned = clean(note.getValue());
            if (!cleaned.equals(note.getValue())) {
                sql.update("DELETE FROM audit_note WHERE entry = ?", note.getKey());
                engine.audit()
                        .note(
                                sql,
                                note.getKey(),
                                Texts.head(cleaned, Math.max(note.getValue().length(), 1000)));
            }
        }
    }

    /** An export is often named after its account, whose id may be letters alone. */
    private String withoutLogins(String name) {
        return Mention.redact(
                name,
                matcher.find(name).stream()
                        .filter(mention -> {
                            String id = name.substring(mention.start(), mention.end());
                            return mention.clue() == Clue.SHORT_USER_ID
                                    && Needles.isSearchable(id)
                                    && !Lexicon.isOrdinary(id);
                        })
                        .toList());
    }

    /** Nobody reviews these texts, so a surname alone goes too, unless it could be an ordinary word. */
    private String clean(String value) {
        return Mention.redact(
                value,
                matcher.find(value).stream()
                        .filter(mention -> mention.clue().certain()
                                || (mention.clue() == Clue.SURNAME
                                        && !Lexicon.isOrdinary(value.substring(mention.start(), mention.end()))))
                        .toList());
    }
}
