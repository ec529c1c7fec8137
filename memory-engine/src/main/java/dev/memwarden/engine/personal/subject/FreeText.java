package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and cuts one person in text that nobody reviews, such as a file's name or an officer's reason. */
public final class FreeText {
    private static final Set<Clue> SOMEONE_ELSE = EnumSet.of(Clue.SHARED_NAME_PART, Clue.LONGER_NAME);
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
    private static final String EDGE =
            "[\\p{L}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]]";

    private final Subject subject;
    private final SubjectMatcher matcher;
    private final Pattern needles;
    private final Pattern userIds;

    /** The spellings are the subject's identifiers as they were found written. */
    public FreeText(Subject subject, List<String> spellings) {
        this.subject = subject;
        matcher = new SubjectMatcher(subject);
        Set<String> ids = subject.userIds().stream().map(SubjectMatcher::fold).collect(Collectors.toSet());
        needles = asWords(Needles.of(subject, spellings).stream()
                .map(SubjectMatcher::fold)
                .filter(needle -> !ids.contains(needle)));
        userIds = asWords(subject.userIds().stream()
                .filter(id -> !Needles.of(Subject.NOBODY, List.of(id)).isEmpty()));
    }

    /** Whether an identifier or a rare part of the name stands in it as a word, and not within someone else's name. */
    public boolean names(String text) {
        String rest = Mention.redact(
                text,
                matcher.find(text).stream()
                        .filter(mention -> SOMEONE_ELSE.contains(mention.clue()))
                        .toList());
        return userIds.matcher(rest).find()
                || needles.matcher(SubjectMatcher.fold(rest)).find();
    }

    /** Whether it is one of their user ids, or holds an identifier that is surely theirs. */
    public boolean certainlyNames(String text) {
        return !cleanCertain(text).equals(text);
    }

    public String cleanCertain(String text) {
        return !text.equals(Scope.DEFAULT) && subject.userIds().contains(text)
                ? Mention.REDACTED
                : matcher.redactCertain(text);
    }

    /** A surname alone goes too, unless it could be an ordinary word or a place. */
    public String clean(String text) {
        String certain = cleanCertain(text);
        String cut = Mention.redact(
                certain,
                matcher.find(certain).stream()
                        .filter(mention -> mention.clue() == Clue.SURNAME
                                && isOnlyAName(certain.substring(mention.start(), mention.end())))
                        .toList());
        if (!names(cut)) {
            return cut;
        }
        String byWord = WORD.matcher(userIds.matcher(cut).replaceAll(Mention.REDACTED))
                .replaceAll(word -> names(word.group()) ? Mention.REDACTED : "$0");
        return names(byWord) ? Mention.REDACTED : byWord;
    }

    private static boolean isOnlyAName(String word) {
        return !Lexicon.isOrdinary(word) && !Lexicon.isPlaceOrThing(word);
    }

    private static Pattern asWords(Stream<String> strings) {
        String any = strings.distinct().map(Pattern::quote).collect(Collectors.joining("|"));
        return Pattern.compile(any.isEmpty() ? "(?!)" : "(?<!" + EDGE + ")(?:" + any + ")(?!" + EDGE + ")");
    }
}
