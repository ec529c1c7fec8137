package dev.memwarden.engine.write;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The first step of a write: is the draft well formed, and may this actor write it? */
public final class Validation {
    public static final int MAX_TEXT_LENGTH = 2_000_000;
    public static final int MAX_METADATA_LENGTH = 1_000_000;
    public static final int MAX_METADATA_FIELDS = 1000;
    public static final int MAX_LABEL_LENGTH = 4096;

    private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9_]{0,31}");
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    private Validation() {}

    /** Why the draft is refused, in words that quote none of it. */
    static Optional<String> problem(Draft draft) {
        return textProblem(draft).or(() -> metadataProblem(draft)).or(() -> fieldProblem(draft));
    }

    /** Why this actor may not write it. What the engine derives for a host's user is not the host's own claim. */
    static Optional<String> refusal(Draft draft, Actor actor, boolean derived) {
        Scope bound = actor.scope();
        if (actor.role() != Actor.Role.HOST || bound == null) {
            return Optional.empty();
        }
        if (!actor.reaches(derived ? draft.scope().withAgent(bound.agent()) : draft.scope())) {
            return Optional.of("This host's key is bound to another scope.");
        }
        if (!derived && (draft.audience() != Audience.USER || draft.origin() == Origin.OFFICER)) {
            return Optional.of("Only an officer can share a memory beyond its user, or write as an officer.");
        }
        return Optional.empty();
    }

    private static Optional<String> textProblem(Draft draft) {
        if (draft.text().length() > MAX_TEXT_LENGTH) {
            return tooLong("The text is", MAX_TEXT_LENGTH);
        }
        // A block is a named slot, and may be emptied.
        if (draft.text().isBlank() && !draft.kind().equals(Kinds.BLOCK)) {
            return Optional.of("The text is empty.");
        }
        return Texts.isWellFormed(draft.text()) ? Optional.empty() : malformed("The text");
    }

    private static Optional<String> metadataProblem(Draft draft) {
        if (draft.metadata().size() > MAX_METADATA_FIELDS) {
            return Optional.of("The metadata has more than " + MAX_METADATA_FIELDS + " fields.");
        }
        long length = 0;
        for (Map.Entry<String, String> field : draft.metadata().entrySet()) {
            length += field.getKey().length() + (long) field.getValue().length();
            if (length > MAX_METADATA_LENGTH) {
                return tooLong("The metadata is", MAX_METADATA_LENGTH);
            }
            if (!Texts.isWellFormed(field.getKey()) || !Texts.isWellFormed(field.getValue())) {
                return malformed("The metadata");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> fieldProblem(Draft draft) {
        Integer importance = draft.importance();
        Instant time = draft.createdAt();
        if (!KIND.matcher(draft.kind()).matches()) {
            return Optional.of("The kind must be one lower-case word of at most 32 characters.");
        }
        if (importance != null && (importance < 1 || importance > 10)) {
            return Optional.of("The importance must be from 1 to 10, but was " + importance + ".");
        }
        if (time != null && (time.isBefore(EARLIEST) || time.isAfter(LATEST))) {
            return Optional.of("The time is not within the years 1 to 9999.");
        }
        return labelProblem("id", draft.sourceId())
                .or(() -> labelProblem("key", draft.key()))
                .or(() -> labelProblem("role", draft.role()))
                .or(() -> labelProblem("speaker's name", draft.speaker()));
    }

    private static Optional<String> labelProblem(String name, @Nullable String label) {
        if (label != null && label.length() > MAX_LABEL_LENGTH) {
            return tooLong("The " + name + " is", MAX_LABEL_LENGTH);
        }
        return label == null || Texts.isWellFormed(label) ? Optional.empty() : malformed("The " + name);
    }

    private static Optional<String> tooLong(String subject, int limit) {
        return Optional.of(subject + " longer than the limit of " + Texts.count(limit, "character.", "characters."));
    }

    private static Optional<String> malformed(String subject) {
        return Optional.of(subject + " holds half of a Unicode surrogate pair, so it could not be stored unchanged.");
    }
}
