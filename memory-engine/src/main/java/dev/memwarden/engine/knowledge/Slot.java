package dev.memwarden.engine.knowledge;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * The facts that compete with each other.
 *
 * @param value empty if the subject has one value at a time; else what is counted, or the value itself
 */
record Slot(long space, String subject, String relation, String value) {
    static final String COLUMNS = "space, subject_key, relation, slot";

    static Slot read(ResultSet row) throws SQLException {
        return new Slot(row.getLong(1), row.getString(2), row.getString(3), row.getString(4));
    }

    Slot withSubject(String key) {
        return new Slot(space, key, relation, value);
    }
}
