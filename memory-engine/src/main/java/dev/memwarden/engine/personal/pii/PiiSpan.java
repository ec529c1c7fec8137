package dev.memwarden.engine.personal.pii;

/** Personal data in a text, in UTF-16 units, end exclusive. */
public record PiiSpan(int start, int end, PiiType type) {
    /** The part of the text that this span covers. */
    public String in(String text) {
        return text.substring(start, end);
    }
}
