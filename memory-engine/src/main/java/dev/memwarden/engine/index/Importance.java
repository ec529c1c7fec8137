package dev.memwarden.engine.index;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.text.Texts;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** The rule that gives a memory its importance, from 1 to 10, when its writer gives none. */
public final class Importance {
    private static final int READ_LENGTH = 2000;
    private static final int ORDINARY = 4;
    private static final Set<String> VITAL = WordClasses.setOf("""
            allergic allergy allergies anaphylaxis diagnosed diagnosis diabetic diabetes asthma epilepsy cancer surgery
            medication insulin pregnant emergency died funeral""");
    private static final Set<String> LASTING = WordClasses.setOf("""
            married wedding engaged divorced born birthday anniversary graduated moved hired fired promoted retired
            adopted deadline decided prefer favourite favorite vegetarian vegan name live wife husband partner daughter
            son mother father job""");
    private static final Set<String> INSISTING =
            WordClasses.setOf("remember important always never must critical urgent");
    private static final Set<String> PLEASANTRY =
            WordClasses.setOf("hi hey hello bye goodbye morning night lol haha wow");

    private Importance() {}

    public static int of(Draft draft) {
        Set<String> words = new HashSet<>();
        Terms.each(Texts.head(draft.text(), READ_LENGTH), term -> words.add(term.word()));
        boolean personal = !Collections.disjoint(words, WordClasses.FIRST_PERSON);
        words.removeIf(word -> !INSISTING.contains(word) && isEmptyTalk(word));
        if (words.isEmpty()) {
            return 1;
        }
        int importance = ofKind(draft.kind());
        // Words from outside cannot talk themselves up.
        Origin origin = draft.origin();
        if (origin != null && origin.compareTo(Origin.AGENT) > 0 && origin != Origin.UNKNOWN) {
            return importance;
        }
        importance += personal ? 1 : 0;
        importance += !Collections.disjoint(words, VITAL) ? 4 : !Collections.disjoint(words, LASTING) ? 2 : 0;
        importance += Collections.disjoint(words, INSISTING) ? 0 : 1;
        return Math.min(10, importance);
    }

    private static int ofKind(String kind) {
        return switch (kind) {
            case Kinds.BLOCK -> 8;
            case Kinds.NOTE, Kinds.FACT, Kinds.INSIGHT, Kinds.EPISODE, Kinds.SKILL -> 6;
            case Kinds.TOOL_CALL, Kinds.CHECKPOINT -> 2;
            default -> ORDINARY;
        };
    }

    private static boolean isEmptyTalk(String word) {
        return WordClasses.FUNCTION.contains(word) || WordClasses.FILLER.contains(word) || PLEASANTRY.contains(word);
    }
}
