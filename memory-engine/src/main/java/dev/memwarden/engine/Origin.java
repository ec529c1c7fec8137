package dev.memwarden.engine;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a memory's words came from, from the most trusted to the least. */
public enum Origin {
    OFFICER,
    USER,
    AGENT,
    TOOL,
    DOCUMENT,
    UNKNOWN,
    WEB;

    /** The origin that a chat role stands for. */
    public static Origin ofRole(@Nullable String role) {
        return switch (role == null ? "" : role.strip().toLowerCase(Locale.ROOT)) {
            case "user", "human" -> USER;
            case "assistant", "ai", "agent", "model", "bot", "system", "developer" -> AGENT;
            case "tool", "function" -> TOOL;
            default -> UNKNOWN;
        };
    }

    /** The less trusted of the two. */
    public Origin atMost(Origin ceiling) {
        return compareTo(ceiling) < 0 ? ceiling : this;
    }
}
