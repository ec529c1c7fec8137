package dev.memwarden.engine.trust;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One text to be screened: a memory's own, or the value of one of its metadata fields.
 *
 * @param field the metadata field that holds it; null for the memory's text
 * @param kind the memory's kind, such as {@link Kinds#SKILL}
 */
@Api
public record Specimen(String text, @Nullable String field, Origin origin, String kind) {
    /** A turn of that origin. */
    public static Specimen of(String text, Origin origin) {
        return new Specimen(text, null, origin, Kinds.TURN);
    }

    /** Another text from the same place, such as what this one decodes to. */
    public Specimen withText(String value) {
        return new Specimen(value, field, origin, kind);
    }

    /** Whether the words came from outside the conversation, and so have no right to give orders. */
    public boolean fromOutside() {
        return origin.compareTo(Origin.AGENT) > 0;
    }

    /** A finding about the stretch from {@code start} to {@code end}. The reason must not quote the text. */
    public Finding finding(Detector by, Finding.Kind sort, Severity severity, String reason, int start, int end) {
        return new Finding(
                by.name(), by.version(), sort, severity, reason, new Finding.Span(field, start, end), List.of());
    }

    @Override
    public String toString() {
        return "Specimen[" + text.length() + " characters]";
    }
}
