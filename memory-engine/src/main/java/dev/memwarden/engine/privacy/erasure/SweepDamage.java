package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Mends codes that a format 1 erasure took for a surname and cut, such as the zone "Europe/[erased]". */
final class SweepDamage {
    private static final String ANY = """
            SELECT 1 FROM setting WHERE key = 'privacy.zone' AND instr(value, ?1)
            UNION ALL SELECT 1 FROM source_import WHERE erased_under IS NULL
                AND instr((options ->> '$.zone') || coalesce(options ->> '$.format', '') || (options ->> '$.user'), ?1)
            UNION ALL SELECT 1 FROM source_part WHERE instr(format, ?1)""";

    private final Sql sql;
    private final List<String> names;

    /** The names are those of the people whose erasures are unfinished, one of which did the damage. */
    SweepDamage(Sql sql, List<String> names) {
        this.sql = sql;
        this.names = names.stream().map(SubjectMatcher::fold).toList();
    }

    static boolean exists(Sql sql) {
        return sql.exists(ANY, Mention.REDACTED);
    }

    void mend() {
        Set<String> formats = Sources.formats().keySet();
        String zone = Settings.get(sql, "privacy.zone")
                .map(value -> zone(value, ZoneId.systemDefault().getId()))
                .orElse(null);
        Settings.put(sql, "privacy.zone", zone);
        for (String table : List.of("source_part", "source_duty")) {
            sql.list("SELECT DISTINCT format FROM " + table, row -> row.getString(1))
                    .forEach(cut -> sql.update(
                            "UPDATE " + table + " SET format = ? WHERE format = ?",
                            fitting(cut, formats).findFirst().orElse(cut),
                            cut));
        }
        for (Map.Entry<String, String> stored : sql.list(
                "SELECT id, options FROM source_import", row -> Map.entry(row.getString(1), row.getString(2)))) {
            ObjectNode options = (ObjectNode) Json.mapper().readTree(stored.getValue());
            options.put(
                    "zone",
                    zone(
                            options.path("zone").asString(),
                            Objects.requireNonNullElse(
                                    zone, ZoneId.systemDefault().getId())));
            if (options.path("format").asString("").contains(Mention.REDACTED)) {
                options.putNull("format");
            }
            if (options.path("user").asString().contains(Mention.REDACTED)) {
                user(stored.getKey(), options);
            }
            sql.update("UPDATE source_import SET options = ? WHERE id = ?", options.toString(), stored.getKey());
        }
    }

    /** An import that owes nothing lost its user to an erasure in another tenant, and its memories still say who it is. */
    private void user(String id, ObjectNode options) {
        Optional<String> erasure = sql.first("""
                SELECT case_id FROM source_part JOIN source_duty USING (source) WHERE import = ? AND cause = 'erasure'
                GROUP BY case_id ORDER BY count(*) DESC""", row -> row.getString(1), id);
        List<String> users = sql.list(
                "SELECT DISTINCT user FROM memory WHERE source IN (SELECT source FROM source_part WHERE import = ?)",
                row -> row.getString(1),
                id);
        if (erasure.isEmpty() && users.size() == 1) {
            options.put("user", users.get(0));
        } else {
            sql.update(
                    "UPDATE source_import SET erased_under = ? WHERE id = ? AND erased_under IS NULL",
                    erasure.orElse(""),
                    id);
        }
    }

    private String zone(String stored, String likely) {
        List<String> fitting = fitting(stored, ZoneId.getAvailableZoneIds()).toList();
        return !stored.contains(Mention.REDACTED)
                ? stored
                : fitting.stream()
                        .filter(zone -> names.stream()
                                .anyMatch(name -> List.of(name.split("\\W+"))
                                        .contains(SubjectMatcher.fold(zone.replaceFirst(".*[/_]", "")))))
                        .findFirst()
                        .orElse(fitting.size() == 1 ? fitting.get(0) : likely);
    }

    private static Stream<String> fitting(String cut, Set<String> codes) {
        String pattern = Arrays.stream(cut.split(Pattern.quote(Mention.REDACTED), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[A-Za-z]+"));
        return codes.stream().filter(code -> code.matches(pattern)).sorted();
    }
}
