package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.DateRange;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one turn says about one triple.
 *
 * @param subject a name, {@link #SPEAKER}, {@link #USER}, or one of those two with a relative: "my sister"
 * @param relation lower-case words joined by underscores, such as {@code lives_in} or {@code favourite_colour}
 * @param exclusive whether the subject has one value at a time, so that a new one supersedes the old
 * @param when the date that the turn gives; null if it gives none
 */
public record Claim(
        String subject,
        String relation,
        String object,
        Stance stance,
        boolean exclusive,
        @Nullable DateRange when) {
    /** Whoever wrote the turn. */
    public static final String SPEAKER = "I";

    /** The user whose memory this is, spoken of by someone else. */
    public static final String USER = "The user";

    /** The object of a denial that ends an exclusive relation whatever its value: "I quit my job". */
    public static final String ANY = "*";

    private static final int MAX_LENGTH = 300;

    /** What the turn says of the triple. */
    public enum Stance {
        /** It is true as the turn is said: "I have lived in Berlin since 2019". */
        HOLDS,
        /** It became true, and may have changed since: "I moved to Berlin in 2019". */
        BEGAN,
        /** It was true and is no longer: "I used to live in Seattle". */
        ENDED,
        /** It is not true. That ends a known fact and is never a fact itself. */
        DENIED
    }

    public Claim {
        subject = checked("subject", subject);
        object = checked("object", object);
        relation = checked("relation", relation).toLowerCase(Locale.ROOT).replaceAll("\\s+", "_");
        Objects.requireNonNull(stance);
    }

    /**
     * An undated claim that holds, such as {@code Claim.of(Claim.SPEAKER, "lives_in", "Oslo")}. It is exclusive if the
     * engine knows the relation to be, as {@code lives_in} is.
     *
     * @throws VaultException {@code BAD_INPUT} if a part is blank or longer than 300 characters
     */
    public static Claim of(String subject, String relation, String object) {
        return new Claim(subject, relation, object, Stance.HOLDS, Relations.isExclusive(relation), null);
    }

    public Claim withStance(Stance value) {
        return new Claim(subject, relation, object, value, exclusive, when);
    }

    public Claim withWhen(@Nullable DateRange value) {
        return new Claim(subject, relation, object, stance, exclusive, value);
    }

    private static String checked(String part, String value) {
        if (value.isBlank() || value.length() > MAX_LENGTH) {
            throw VaultException.badInput("A fact's " + part + " must have from 1 to " + MAX_LENGTH + " characters.");
        }
        return value.strip();
    }
}
