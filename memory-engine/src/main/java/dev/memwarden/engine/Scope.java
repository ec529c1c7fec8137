package dev.memwarden.engine;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * Whose memory something is. A part that is left out is {@link #DEFAULT}, never a wildcard. Episodic, semantic and
 * procedural memory spans one user's agents and sessions; working memory stays in its own.
 *
 * <pre>{@code
 * Scope scope = Scope.ofUser("ida").withAgent("support").withSession("s-17");
 * }</pre>
 */
public record Scope(
        @JsonProperty("app") String app,
        @JsonProperty("tenant") String tenant,
        @JsonProperty("user") String user,
        @JsonProperty("agent") String agent,
        @JsonProperty("session") String session) {
    /** The value of a part that was left out. */
    public static final String DEFAULT = "default";

    private static final int MAX_PART_LENGTH = 512;

    /**
     * Takes null or blank for {@link #DEFAULT}, as do {@link #ofUser} and the {@code with} methods, which return a copy.
     *
     * @throws VaultException {@code BAD_INPUT} if a part is longer than 512 characters or is not valid Unicode
     */
    public Scope(
            @Nullable String app,
            @Nullable String tenant,
            @Nullable String user,
            @Nullable String agent,
            @Nullable String session) {
        this.app = part("app", app);
        this.tenant = part("tenant", tenant);
        this.user = part("user", user);
        this.agent = part("agent", agent);
        this.session = part("session", session);
    }

    /** The scope with every part at its default. */
    public static Scope defaults() {
        return ofUser(null);
    }

    /** That user's scope, with every other part at its default. */
    public static Scope ofUser(@Nullable String user) {
        return new Scope(null, null, user, null, null);
    }

    public Scope withApp(@Nullable String value) {
        return new Scope(value, tenant, user, agent, session);
    }

    public Scope withTenant(@Nullable String value) {
        return new Scope(app, value, user, agent, session);
    }

    public Scope withUser(@Nullable String value) {
        return new Scope(app, tenant, value, agent, session);
    }

    public Scope withAgent(@Nullable String value) {
        return new Scope(app, tenant, user, value, session);
    }

    public Scope withSession(@Nullable String value) {
        return new Scope(app, tenant, user, agent, value);
    }

    /** Whether both name the same user of the same tenant and app. */
    public boolean sameUser(Scope other) {
        return user.equals(other.user) && tenant.equals(other.tenant) && app.equals(other.app);
    }

    private static String part(String name, @Nullable String value) {
        if (value == null || value.isBlank()) {
            return DEFAULT;
        }
        if (value.length() > MAX_PART_LENGTH) {
            throw VaultException.badInput("The " + name + " id is longer than " + MAX_PART_LENGTH + " characters.");
        }
        // Half a surrogate pair would be stored as '?', which could merge two users.
        if (hasLoneSurrogate(value)) {
            throw VaultException.badInput("The " + name + " id holds half of a Unicode surrogate pair.");
        }
        return value;
    }

    private static boolean hasLoneSurrogate(String value) {
        for (int at = 0; at < value.length(); at = value.offsetByCodePoints(at, 1)) {
            if (Character.getType(value.codePointAt(at)) == Character.SURROGATE) {
                return true;
            }
        }
        return false;
    }
}
