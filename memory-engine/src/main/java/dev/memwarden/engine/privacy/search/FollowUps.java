package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.store.MemoryRow;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Follows each conversation for a few turns after the subject is named, for those that say only "she" or "he". */
final class FollowUps {
    private static final int TURNS = 3;
    private static final Pattern PRONOUN =
            Pattern.compile("(?iU)\\b(?:she|her|hers|herself|he|him|his|himself|sie|er|ihr"
                    + "|ihre|ihm|ihn|elle|lui|ella|él|lei|ela|ele|zij|hij|haar|ona|jej|jego|hon|hun|hän|она|он|её|ее|его|ей|ему)\\b"
                    + "|她|他|彼|그녀");

    private record Conversation(long space, String session) {}

    private final Map<Conversation, Integer> turnsLeft = new HashMap<>();

    /** Takes every memory in the order of storing, with the clues found in it. */
    boolean continuesAbout(MemoryRow row, Set<Clue> clues) {
        Memory memory = row.memory();
        if (memory.tier() != Tier.EPISODIC || (clues.isEmpty() && turnsLeft.isEmpty())) {
            return false;
        }
        Conversation conversation = new Conversation(row.space(), memory.scope().session());
        if (clues.stream().anyMatch(clue -> clue != Clue.SHARED_NAME_PART)) {
            turnsLeft.put(conversation, TURNS);
            return false;
        }
        Integer left = turnsLeft.remove(conversation);
        if (left == null || !clues.isEmpty()) {
            return false;
        }
        boolean continues = PRONOUN.matcher(memory.text()).find();
        if (continues || left > 1) {
            turnsLeft.put(conversation, continues ? TURNS : left - 1);
        }
        return continues;
    }
}
