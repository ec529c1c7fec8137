package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One text to be screened: a memory's own, or the value of one of its metadata fields. Used by one thread at a time. */
public final class Specimen {
    private final String text;
    private final @Nullable String field;
    private final Origin origin;
    private final String kind;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    /**
     * A text from a memory.
     *
     * @param field the metadata field that holds it; null for the memory's text
     * @param kind the memory's kind, such as {@link Kinds#SKILL}
     */
    public Specimen(String text, @Nullable String field, Origin origin, String kind) {
        this.text = text;
        this.field = field;
        this.origin = origin;
        this.kind = kind;
    }

    /** A turn of that origin. */
    public static Specimen of(String text, Origin origin) {
        return new Specimen(text, null, origin, Kinds.TURN);
    }

    /** The text as it would be stored, hidden characters included. */
    public String text() {
        return text;
    }

    public Origin origin() {
        return origin;
    }

    public String kind() {
        return kind;
    }

    /** Whether it is a metadata field, a key or a speaker's name, and not the memory's text. */
    public boolean isMetadata() {
        return field != null;
    }

    /** Another text from the same place, such as what this one decodes to. */
    public Specimen withText(String value) {
        return new Specimen(value, field, origin, kind);
    }

    /** Whether the text comes from a tool, a document or the web, where an order to the agent is a sign of poisoning. */
    public boolean fromOutside() {
        return origin == Origin.TOOL || origin == Origin.DOCUMENT || origin == Origin.WEB;
    }

    /** Work that several detectors need, such as splitting the text into words, done only by the first that asks. */
    public <T> T shared(Class<T> type, Function<String, T> analysis) {
        Object known = shared.get(type);
        if (known == null) {
            known = analysis.apply(text);
            shared.put(type, known);
        }
        return type.cast(known);
    }

    /**
     * A finding about a part of {@link #text}.
     *
     * @param reason one sentence for an officer. It must not quote the text, which may be personal data
     * @param start in UTF-16 units
     * @param end exclusive
     */
    public Finding finding(Detector by, Finding.Kind sort, Severity severity, String reason, int start, int end) {
        return new Finding(
                by.name(), by.version(), sort, severity, reason, new Finding.Span(field, start, end), List.of());
    }
}
