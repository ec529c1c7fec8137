package dev.memwarden.engine.personal.subject;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Signs that a text is the subject's, other than their name in it. */
public final class Belonging {
    /** The metadata in which an imported block of Markdown has the headings that it stands under. */
    public static final Set<String> HEADINGS = Set.of("heading", "section");

    private static final Set<Clue> DOUBTFUL = EnumSet.of(
            Clue.OTHER_HOLDER,
            Clue.NAMESAKE,
            Clue.SHARED_CONTACT,
            Clue.ID_IN_OTHER_CASE,
            Clue.NEAR_SPELLING,
            Clue.LONGER_NAME,
            Clue.ORDINARY_WORDS,
            Clue.PART_OF_NUMBER,
            Clue.SHORT_USER_ID,
            Clue.INITIALS,
            Clue.SHARED_NAME_PART);

    private Belonging() {}

    /** Whether a mention with this clue is taken for someone else where a sure one stands beside it. */
    public static boolean isDoubtful(Clue clue) {
        return DOUBTFUL.contains(clue);
    }

    public static boolean isUnderTheirHeading(Map<String, String> metadata, SubjectMatcher matcher) {
        return HEADINGS.stream()
                .flatMap(field -> metadata.getOrDefault(field, "").lines())
                .anyMatch(heading -> Portion.isTheirHeading(heading, matcher.findCertain(heading)));
    }

    /** Whether it stands under their heading, or has a field such as "customer" that names them. */
    public static boolean isTheirRecord(Map<String, String> metadata, SubjectMatcher matcher) {
        return isUnderTheirHeading(metadata, matcher)
                || metadata.entrySet().stream()
                        .anyMatch(field -> ClauseWords.NAME_LABEL
                                        .matcher(SubjectMatcher.fold(field.getKey()))
                                        .matches()
                                && !matcher.findCertain(field.getValue()).isEmpty());
    }

    /** Whether the writer introduces themselves as the subject, and quotes nobody. */
    public static boolean isOwnWords(String text, List<Mention> mentions) {
        return mentions.stream()
                        .anyMatch(name -> PersonWords.OWN_NAME
                                        .matcher(People.before(text, name.start()))
                                        .find()
                                && !text.startsWith("'s", name.end())
                                && !text.startsWith("’s", name.end()))
                && !PersonWords.PASTED.matcher(SubjectMatcher.fold(text)).find();
    }

    /** Where a turn that goes on about the subject first says "she" or "he"; empty if it does not. */
    public static List<Mention> firstPronoun(String text) {
        Folded folded = Folded.of(text);
        return Stream.of(ClauseWords.SHE, ClauseWords.HE)
                .flatMap(words -> words.matcher(folded.text()).results().limit(1))
                .map(hit -> folded.mention(hit.start(), hit.end(), Clue.PRONOUN))
                .sorted(Comparator.comparingInt(Mention::start))
                .limit(1)
                .toList();
    }
}
