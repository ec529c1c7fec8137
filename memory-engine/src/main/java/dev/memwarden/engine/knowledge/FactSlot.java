package dev.memwarden.engine.knowledge;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * The facts that compete with each other.
 *
 * @param value empty if the subject has one value at a time; else what is counted, or the value itself
 */
record FactSlot(long space, String subject, String relation, String value) {
    static final String COLUMNS = "space, subject_key, relation, slot";

    static FactSlot read(ResultSet row) throws SQLException {
        return new FactSlot(row.getLong(1), row.getString(2), row.getString(3), row.getString(4));
    }

    FactSlot withSubject(String key) {
        return new FactSlot(space, key, relation, value);
    }
}
