package dev.memwarden.app.desktop.shell;

import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;

/** Hides personal data on screen. A text keeps its length, so that marked evidence stays in its place. */
final class Masking {
    private Masking() {}

    static String mask(String text) {
        StringBuilder masked = new StringBuilder(text);
        for (PiiSpan span : PiiFinder.find(text)) {
            masked.replace(span.start(), span.end(), "•".repeat(span.end() - span.start()));
        }
        return masked.toString();
    }
}
