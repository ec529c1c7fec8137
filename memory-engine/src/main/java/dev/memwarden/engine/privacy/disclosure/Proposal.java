package dev.memwarden.engine.privacy.disclosure;

import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.ThirdParties;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is done with an item unless an officer rules otherwise.
 *
 * @param cuts the parts of its text that may be someone else's, or secret
 * @param redacted its text without them
 * @param metadata its fields, without such parts
 * @param kinds the kinds of personal data in the redacted text
 */
public record Proposal(
        Ruling.Action action,
        Ground ground,
        List<ThirdParties.Cut> cuts,
        String redacted,
        Map<String, String> metadata,
        Set<PiiType> kinds) {
    /** Why something is held back. */
    public enum Ground {
        NONE(""),
        THIRD_PARTY("To protect the rights of other people, whose data it may be"),
        SECRET("To keep a password or an access key secret"),
        SOURCE_WITHHELD("It repeats, or was inferred from, something that is withheld"),
        UNSURE("It may be about someone else, and has not been checked");

        private final String words;

        Ground(String words) {
            this.words = words;
        }

        /** As the person is told. */
        public String words() {
            return words;
        }
    }
}
