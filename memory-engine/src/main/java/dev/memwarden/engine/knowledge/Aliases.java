package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which names stand for one entity in one user's graph: those an officer merged, and the user's own name. */
final class Aliases {
    private final Map<String, String> canonical = new HashMap<>();

    private Aliases() {}

    static Aliases of(Sql sql, long space) {
        Aliases aliases = new Aliases();
        sql.each(
                "SELECT alias, canonical FROM alias WHERE space = ?",
                row -> aliases.canonical.put(row.getString(1), row.getString(2)),
                space);
        String user = aliases.canonical(Entity.USER_KEY);
        sql.each(
                """
                SELECT object_key FROM triple t CROSS JOIN memory m ON m.row = t.memory
                WHERE t.space = ? AND subject_key = ? AND relation = ? AND m.status = 'active'
                    AND m.origin IN ('officer', 'user', 'agent')""",
                row -> aliases.join(aliases.canonical(row.getString(1)), user),
                space,
                Entity.USER_KEY,
                Relations.NAME);
        return aliases;
    }

    String canonical(String key) {
        return canonical.getOrDefault(key, key);
    }

    boolean isUser(String key) {
        return canonical(key).equals(canonical(Entity.USER_KEY));
    }

    /** Every key of the entity, its canonical one first. */
    List<String> group(String key) {
        String root = canonical(key);
        List<String> keys = new ArrayList<>(List.of(root));
        canonical.entrySet().stream()
                .filter(alias -> alias.getValue().equals(root))
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(keys::add);
        return keys;
    }

    private void join(String alias, String root) {
        if (!alias.equals(root)) {
            canonical.replaceAll((key, target) -> target.equals(alias) ? root : target);
            canonical.put(alias, root);
        }
    }
}
