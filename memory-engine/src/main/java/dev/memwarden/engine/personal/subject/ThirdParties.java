package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.PiiType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds what may be someone else's in the records of one subject, so that a copy for the subject can leave it out. In
 * doubt a passage is someone else's. Not thread-safe.
 */
public final class ThirdParties {
    /** What stands in for text that was left out. */
    public static final String WITHHELD = "[withheld]";

    /** How a text stands to the subject. */
    public enum Voice {
        /** They wrote it, so "I" is the subject. */
        THEIRS,
        /** It was said to them, so "you" is. */
        TO_THEM,
        /** A note or an inference in their account, where "I", "you" and "the user" all are. */
        ON_THEM,
        /** A tool or a document brought it into their account. "I" is its author. */
        FETCHED,
        /** Someone else's words, of which only what is said of the subject is theirs. */
        OTHERS
    }

    /** What the turn before leaves this one to go on about. */
    public enum Topic {
        NOBODY,
        /** The subject was asked for something of theirs. */
        SUBJECT,
        SOMEONE_ELSE
    }

    /** A part to leave out, in UTF-16 units, end exclusive. */
    public record Cut(int start, int end) {}

    /**
     * What to leave out of one text.
     *
     * @param cuts in order and apart
     * @param onlySecrets whether nothing but passwords and tokens is cut
     * @param kinds the kinds of personal data in what is left
     */
    public record Reading(List<Cut> cuts, boolean onlySecrets, Topic topic, Set<PiiType> kinds) {
        public String rest(String text) {
            StringBuilder rest = new StringBuilder();
            int at = 0;
            for (Cut cut : cuts) {
                rest.append(text, at, cut.start).append(WITHHELD);
                at = cut.end;
            }
            return rest.append(text, at, text.length()).toString();
        }
    }

    private static final Pattern SENTENCE = Pattern.compile("[^\\s.!?:][^.!?:\\n]{11,}+");

    private final People people;
    private final Set<String> withheld = new HashSet<>();
    private final Set<String> ownIdentifiers = new HashSet<>();

    public ThirdParties(Subject subject) {
        people = new People(subject);
    }

    /** Takes each text before any is read. */
    public void learn(String text, Voice voice) {
        people.learn(text, voice != Voice.OTHERS && voice != Voice.FETCHED);
    }

    /** Takes the texts in the order of storing, each with the places where it refers to the subject. */
    public Reading read(String text, List<Mention> mentions, Voice voice, Topic before) {
        People.Marks marks = people.in(text, mentions);
        BitSet gone = new BitSet();
        Topic topic;
        if (JsonRecords.isJson(text)) {
            OthersInJson.cut(text, marks, voice != Voice.OTHERS, ownIdentifiers, gone);
            topic = gone.isEmpty() ? before : Topic.SOMEONE_ELSE;
        } else {
            topic = new OthersInProse(text, marks, voice, ownIdentifiers, gone).read(before);
        }
        cutRepeats(text, voice, gone);
        boolean onlySecrets = gone.isEmpty();
        gone.or(marks.secrets());
        return new Reading(joined(text, gone), onlySecrets, topic, people.kindsOutside(text, gone));
    }

    /** For a label or a reason: the words without other people's names, and without any identifier or secret. */
    public String withoutNames(String words) {
        People.Marks marks = people.in(words, List.of());
        BitSet gone = new BitSet();
        List.of(marks.others(), marks.identifiers(), marks.secrets()).forEach(gone::or);
        return new Reading(joined(words, gone), false, Topic.NOBODY, Set.of()).rest(words);
    }

    /** A summary repeats a sentence without the turns that showed whose it is. */
    private void cutRepeats(String text, Voice voice, BitSet gone) {
        SENTENCE.matcher(text).results().forEach(sentence -> {
            if (gone.nextClearBit(sentence.start()) >= sentence.end()) {
                withheld.add(sentence.group());
            } else if (voice == Voice.ON_THEM && withheld.contains(sentence.group())) {
                gone.set(sentence.start(), sentence.end());
            }
        });
    }

    /** Cuts with no word between them become one, so that the marks do not count the people. */
    private static List<Cut> joined(String text, BitSet gone) {
        List<Cut> cuts = new ArrayList<>();
        for (int start = gone.nextSetBit(0); start >= 0; start = gone.nextSetBit(gone.nextClearBit(start))) {
            Cut last = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
            if (last != null && text.substring(last.end, start).matches("[\\s.,;:!?*，。、-]*+(?:\\p{Ll}{1,3} )?")) {
                cuts.set(cuts.size() - 1, new Cut(last.start, gone.nextClearBit(start)));
            } else {
                cuts.add(new Cut(start, gone.nextClearBit(start)));
            }
        }
        return cuts;
    }
}
