package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;

/**
 * Which memories stay active. The rest are archived; no policy deletes.
 *
 * @param learned whether turns are also ranked by a model learned from use and feedback
 * @param halfLifeDays the time in which heat halves
 * @param activeShare the share of a user's turns that the learned policy keeps active
 */
public record KeepPolicy(boolean learned, int halfLifeDays, double activeShare) {
    /** The default: a memory is archived once it is cold. */
    public static final KeepPolicy FIXED = new KeepPolicy(false, 60, 0.5);

    private static final String SETTING = "lifecycle.policy";

    public KeepPolicy {
        if (halfLifeDays < 1 || halfLifeDays > 36_500) {
            throw VaultException.badInput("The half-life must be from 1 to 36,500 days, but was " + halfLifeDays + ".");
        }
        requireShare(activeShare);
    }

    public KeepPolicy withLearned(boolean value) {
        return new KeepPolicy(value, halfLifeDays, activeShare);
    }

    static void requireShare(double share) {
        if (!(share > 0 && share <= 1)) {
            throw VaultException.badInput(
                    "The share to keep active must be above 0 and at most 1, but was " + share + ".");
        }
    }

    static KeepPolicy load(Sql sql) {
        return Settings.get(sql, SETTING)
                .map(text -> text.split(" ", 0))
                .map(parts -> new KeepPolicy(
                        Boolean.parseBoolean(parts[0]), Integer.parseInt(parts[1]), Double.parseDouble(parts[2])))
                .orElse(FIXED);
    }

    void save(Sql sql) {
        Settings.put(sql, SETTING, learned + " " + halfLifeDays + " " + activeShare);
    }
}
