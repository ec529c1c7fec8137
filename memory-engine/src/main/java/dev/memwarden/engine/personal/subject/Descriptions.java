package dev.memwarden.engine.personal.subject;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Learns what one writer calls the subject, such as "my sister", and finds that where no name stands beside it. */
public final class Descriptions {
    private static final String OWNED = "\\b(?:" + ClauseWords.MY + ") (?:\\p{L}+[ -]){0,2}";
    private static final Pattern BEFORE_NAME = Pattern.compile(
            OWNED + "?(\\p{L}{3,})(?:'s name)?(?:,|:| \\(| is| ist| est| es)?(?: called| named| heisst)? ?$");
    private static final Pattern AFTER_NAME =
            Pattern.compile("(?:, (?:who is )?| \\(| - | (?:is|ist|est|es|e|to|jest|ar) )" + "(?:" + ClauseWords.MY
                    + ") (?:(?:new|old|former|older|younger|elder|little|big|best|good) )?(\\p{L}{3,})");
    private static final Pattern PHRASE =
            Pattern.compile("\\b(?:" + ClauseWords.MY + ") (?=(\\p{L}++)(?:[ -](\\p{L}++))?)");
    private static final Set<String> NOT_PEOPLE =
            Set.of("name", "nom", "nombre", "naam", "with", "for", "from", "and", "about", "mit", "und", "avec", "con");
    private static final int REACH = 60;

    private final Set<String> nouns = new HashSet<>();

    /** Takes a text with the places where it surely names the subject. */
    public void learn(String text, List<Mention> names) {
        for (Mention name : names) {
            Matcher before = BEFORE_NAME.matcher(
                    SubjectMatcher.fold(text.substring(Math.max(0, name.start() - REACH), name.start())));
            Matcher after = AFTER_NAME.matcher(
                    SubjectMatcher.fold(text.substring(name.end(), Math.min(text.length(), name.end() + REACH))));
            if (before.find()) {
                nouns.add(before.group(1));
            }
            if (after.lookingAt()) {
                nouns.add(after.group(1));
            }
        }
        nouns.removeAll(NOT_PEOPLE);
    }

    public boolean isEmpty() {
        return nouns.isEmpty();
    }

    public List<Mention> find(String text) {
        Folded folded = Folded.of(text);
        return PHRASE.matcher(folded.text())
                .results()
                .flatMap(phrase -> Stream.of(1, 2)
                        .filter(word -> phrase.group(word) != null
                                && isKnown(phrase.group(word))
                                && !namesAnother(folded, phrase.end(word)))
                        .map(word -> folded.mention(phrase.start(), phrase.end(word), Clue.DESCRIPTION)))
                .toList();
    }

    private boolean isKnown(String word) {
        return nouns.stream().anyMatch(noun -> noun.equals(word) || Spellings.declines(noun, word));
    }

    /** "My sister Ann" is another sister. */
    private static boolean namesAnother(Folded folded, int end) {
        return folded.at(end) == ' '
                && ClauseWords.nameStartsAt(
                        new Passage(Folded.of(
                                folded.written(end, Math.min(folded.text().length(), end + REACH)))),
                        0);
    }
}
