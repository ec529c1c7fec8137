package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.privacy.rights.Retention.Rule;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.Optional;

/** The retention rules as the vault stores them. */
final class RetentionRules {
    private static final String RULES = "privacy.retention";

    private RetentionRules() {}

    /** Empty if there are none, which is found out without starting the JSON mapper. */
    static Optional<String> stored(Sql sql) {
        return Settings.get(sql, RULES).filter(json -> !json.equals("[]"));
    }

    static List<Rule> all(Sql sql) {
        return stored(sql)
                .map(json -> List.of(Json.mapper().readValue(json, Rule[].class)))
                .orElse(List.of());
    }

    /** Those that run by themselves. */
    static List<Rule> confirmed(Sql sql) {
        return all(sql).stream().filter(Rule::confirmed).toList();
    }

    static void save(Sql sql, List<Rule> rules) {
        Settings.put(sql, RULES, Json.mapper().writeValueAsString(rules));
    }
}
