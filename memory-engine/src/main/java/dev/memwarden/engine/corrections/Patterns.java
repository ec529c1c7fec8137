package dev.memwarden.engine.corrections;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** {@link String#matches} for the short patterns that are written where they are used, each compiled once. */
final class Patterns {
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    private Patterns() {}

    /** The pattern must be a constant, since it is kept. */
    static boolean is(String text, String pattern) {
        return COMPILED.computeIfAbsent(pattern, Pattern::compile).matcher(text).matches();
    }
}
