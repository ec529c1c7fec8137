package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import java.util.List;

/**
 * A memory that is, or may be, about the subject.
 *
 * @param clue the strongest reason to think so
 * @param mentions where its text refers to the subject; none if the reason lies elsewhere
 * @param leads what else of the subject's it holds, whether the officer gave that or the search learned it
 */
public record Match(Memory memory, Clue clue, List<Mention> mentions, List<Lead> leads) {
    public Match(Memory memory, Clue clue, List<Mention> mentions) {
        this(memory, clue, mentions, List.of());
    }

    public boolean certain() {
        return clue.certain();
    }

    /** Its text without the subject's part. */
    public String redactedText() {
        return Portion.of(memory.text(), mentions).rest(memory.text());
    }
}
