package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import java.util.List;

/**
 * A memory that is, or may be, about the subject.
 *
 * @param clue the strongest reason to think so
 * @param mentions where its text refers to the subject; none if the reason lies elsewhere
 */
public record Match(Memory memory, Clue clue, List<Mention> mentions) {
    public boolean certain() {
        return clue.certain();
    }

    /** The reason in words. */
    public String why() {
        boolean elsewhere = mentions.isEmpty()
                && switch (clue) {
                    case USER_ID, EMAIL, PHONE, FULL_NAME, INITIAL_AND_SURNAME -> true;
                    default -> false;
                };
        return clue.why() + (elsewhere ? ", outside its text" : "");
    }

    /** Its text without the subject's part. */
    public String redactedText() {
        return Portion.of(memory.text(), mentions).rest(memory.text());
    }
}
