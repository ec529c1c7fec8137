package dev.memwarden.engine.privacy.requests;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.privacy.Decision;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work on a request.
 *
 * @param owner who answers for it; empty if nobody does
 * @param language of its letters, as {@code de}
 * @param review the decisions on the matches so far, by memory id. They go when the request closes
 * @param extendedTo the day that an extension named, where the law lets the controller choose
 * @param unchecked why the work went on without a check of identity
 * @param sealed the subject, encrypted, while the request is open and its person was erased under another
 */
public record CaseFile(
        @JsonProperty("owner") String owner,
        @JsonProperty("language") String language,
        @JsonProperty("notes") List<Note> notes,
        @JsonProperty("letters") List<Letter> letters,
        @JsonProperty("pauses") List<Pause> pauses,
        @JsonProperty("review") Map<String, Decision> review,
        @JsonProperty("extendedTo") @Nullable LocalDate extendedTo,
        @JsonProperty("unchecked") @Nullable String unchecked,
        @JsonProperty("sealed") @Nullable String sealed) {
    /** The languages that letters are written in. The first is the default. */
    public static final List<String> LANGUAGES = List.of("en", "de", "fr");

    static final CaseFile EMPTY =
            new CaseFile("", LANGUAGES.get(0), List.of(), List.of(), List.of(), Map.of(), null, null, null);

    /** Something that an officer wrote down. */
    public record Note(
            @JsonProperty("on") LocalDate on,
            @JsonProperty("author") String author,
            @JsonProperty("text") String text) {}

    /**
     * A letter about the request.
     *
     * @param text empty if it was sent from elsewhere, or its person has been erased
     */
    public record Letter(
            @JsonProperty("kind") LetterKind kind,
            @JsonProperty("language") String language,
            @JsonProperty("text") String text,
            @JsonProperty("written") LocalDate written,
            @JsonProperty("sent") @Nullable LocalDate sent) {
        Letter withText(String value) {
            return new Letter(kind, language, value, written, sent);
        }
    }

    /** What the person can be asked for while the clock waits. */
    public enum Question {
        IDENTITY,
        CLARIFICATION
    }

    /** A wait for the person's answer. */
    public record Pause(
            @JsonProperty("question") Question question,
            @JsonProperty("asked") LocalDate asked,
            @JsonProperty("answered") @Nullable LocalDate answered) {}

    /** The language of a tag such as de-CH, if letters are written in it. */
    public static String language(String tag) {
        String language = tag.strip().toLowerCase(Locale.ROOT).split("[-_]", 2)[0];
        if (!LANGUAGES.contains(language)) {
            throw VaultException.badInput(
                    "Letters are written in these languages: " + String.join(", ", LANGUAGES) + ".");
        }
        return language;
    }

    /** The question that has no answer yet. */
    public Optional<Pause> waiting() {
        return pauses.stream().filter(pause -> pause.answered == null).findFirst();
    }

    public boolean hasSent(LetterKind kind) {
        return letters.stream().anyMatch(letter -> letter.kind == kind && letter.sent != null);
    }

    CaseFile assigned(String newOwner, String newLanguage) {
        return new CaseFile(newOwner, newLanguage, notes, letters, pauses, review, extendedTo, unchecked, sealed);
    }

    CaseFile noting(Note note) {
        List<Note> more = Stream.concat(notes.stream(), Stream.of(note)).toList();
        return new CaseFile(owner, language, more, letters, pauses, review, extendedTo, unchecked, sealed);
    }

    /** With this letter in place of any of its kind that was never sent. */
    CaseFile filing(Letter letter) {
        List<Letter> more = Stream.concat(
                        letters.stream().filter(old -> old.sent != null || old.kind != letter.kind), Stream.of(letter))
                .toList();
        return new CaseFile(owner, language, notes, more, pauses, review, extendedTo, unchecked, sealed);
    }

    /** With this pause in place of the one that is waiting. */
    CaseFile pausing(Pause pause) {
        List<Pause> more = Stream.concat(pauses.stream().filter(old -> old.answered != null), Stream.of(pause))
                .toList();
        return new CaseFile(owner, language, notes, letters, more, review, extendedTo, unchecked, sealed);
    }

    CaseFile withReview(Map<String, Decision> value) {
        return new CaseFile(owner, language, notes, letters, pauses, Map.copyOf(value), extendedTo, unchecked, sealed);
    }

    CaseFile withExtendedTo(@Nullable LocalDate value) {
        return new CaseFile(owner, language, notes, letters, pauses, review, value, unchecked, sealed);
    }

    CaseFile withUnchecked(@Nullable String value) {
        return new CaseFile(owner, language, notes, letters, pauses, review, extendedTo, value, sealed);
    }

    CaseFile withSealed(@Nullable String value) {
        return new CaseFile(owner, language, notes, letters, pauses, review, extendedTo, unchecked, value);
    }

    /** Notes and letters are about the person whether or not they name them, so only who and when stays. */
    CaseFile withoutPerson() {
        return new CaseFile(
                owner,
                language,
                notes.stream()
                        .map(note -> new Note(note.on, note.author, Mention.REDACTED))
                        .toList(),
                letters.stream().map(letter -> letter.withText("")).toList(),
                pauses,
                Map.of(),
                extendedTo,
                unchecked,
                sealed);
    }

    CaseFile cleaned(UnaryOperator<String> clean) {
        Map<String, Decision> decisions = new HashMap<>();
        review.forEach((id, one) -> decisions.put(id, new Decision(one.action(), clean.apply(one.text()))));
        return new CaseFile(
                clean.apply(owner),
                language,
                notes.stream()
                        .map(note -> new Note(note.on, clean.apply(note.author), clean.apply(note.text)))
                        .toList(),
                letters.stream()
                        .map(letter -> letter.withText(clean.apply(letter.text)))
                        .toList(),
                pauses,
                decisions,
                extendedTo,
                unchecked == null ? null : clean.apply(unchecked),
                sealed);
    }
}
