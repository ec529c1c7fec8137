package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.Account;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What an import read and what it did not. Unknown text is no record, so it is in none of the report's other totals.
 *
 * @param accounts each file, table and field that holds text, the unknown ones first
 * @param unknown how many pieces of unknown text the vault holds from this reading
 * @param unknownQuarantined how many of those it put in quarantine
 */
public record Accounting(List<Account> accounts, long unknown, long unknownQuarantined) {

    void writeTotalsTo(ObjectNode json) {
        json.put("unknownTexts", unknown).put("unknownQuarantined", unknownQuarantined);
    }

    public void writeTo(ObjectNode json) {
        writeTotalsTo(json);
        ArrayNode list = json.putArray("accounts");
        accounts.forEach(account -> list.addObject()
                .put("kind", Texts.word(account.kind()))
                .put("format", account.format())
                .put("name", account.name())
                .put("fate", Texts.word(account.fate()))
                .put("reason", account.reason())
                .put("count", account.count()));
    }

    /** In place of the import's earlier ones. */
    void store(Sql sql, String importId, long run) {
        sql.update("DELETE FROM source_account WHERE run IN (SELECT id FROM source_run WHERE import = ?)", importId);
        accounts.forEach(account -> sql.update(
                "INSERT INTO source_account (run, kind, format, name, fate, reason, count) VALUES (?, ?, ?, ?, ?, ?, ?)",
                run,
                account.kind(),
                account.format(),
                account.name(),
                account.fate(),
                account.reason(),
                account.count()));
    }

    /** The totals are in the run's stored report. */
    static Accounting stored(Sql sql, long run, JsonNode totals) {
        return new Accounting(
                sql.list(
                        "SELECT kind, format, name, fate, reason, count FROM source_account WHERE run = ? ORDER BY rowid",
                        row -> new Account(
                                Texts.constant(Account.Kind.class, row.getString(1)),
                                row.getString(2),
                                row.getString(3),
                                Texts.constant(Account.Fate.class, row.getString(4)),
                                row.getString(5),
                                row.getLong(6)),
                        run),
                totals.path("unknownTexts").asLong(0),
                totals.path("unknownQuarantined").asLong(0));
    }

    public Accounting plus(Accounting other) {
        return new Accounting(
                Stream.concat(accounts.stream(), other.accounts.stream()).toList(),
                unknown + other.unknown,
                unknownQuarantined + other.unknownQuarantined);
    }
}
