package dev.memwarden.engine.sources;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.OwnerFields;
import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.FreeText;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Needles;
import dev.memwarden.engine.personal.subject.Passage;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Recognises one person in a source, except inside the memories that stay. */
final class PersonSeeker implements Seeker {

    private static final String FIELD_BORDER = "\"',;\t\n\r|¦";

    private final Subject subject;
    private final SubjectMatcher matcher;
    private final FreeText freeText;
    private final KeptTexts kept;
    private final Function<String, Passage> reader;
    private final Set<String> stayingTexts;
    private final Set<Clue> doubted = EnumSet.noneOf(Clue.class);

    /** An identifier that stands in a memory of someone else, such as a namesake or a switchboard, proves nothing. */
    PersonSeeker(
            Subject subject,
            Collection<Memory> staying,
            Collection<Memory> ofOthers,
            Function<String, Passage> reader) {
        this.reader = reader;
        this.subject = subject;
        this.matcher = new SubjectMatcher(subject);
        this.freeText = new FreeText(subject, List.of());
        this.kept = new KeptTexts(staying, matcher);
        this.stayingTexts = staying.stream().map(Memory::text).collect(Collectors.toSet());
        ofOthers.forEach(memory -> matcher.findCertain(Fields.joined(memory.text(), Fields.of(memory)))
                .forEach(mention -> doubted.add(mention.clue())));
        if (doubted.contains(Clue.FULL_NAME)) {
            doubted.add(Clue.INITIAL_AND_SURNAME);
        }
    }

    @Override
    public List<Hit> find(String text) {
        List<Mention> all = matcher.find(text, reader.apply(text));
        List<Hit> hits = new ArrayList<>();
        for (Mention mention : all) {
            boolean certain = isCertain(text, mention);
            if ((certain || isPossible(text, mention)) && !kept.covers(text, mention)) {
                hits.add(new Hit(mention.start(), mention.end(), certain));
            }
        }
        return hits;
    }

    /** What may be cut with nobody looking. A lone value may be a field of a record that stays, so those are spared. */
    List<Mention> leftovers(String text) {
        return matcher.find(text, reader.apply(text)).stream()
                .filter(mention ->
                        isCertain(text, mention) && !kept.covers(text, mention) && !kept.isField(text, mention))
                .toList();
    }

    boolean leaves(String text) {
        return stayingTexts.contains(text);
    }

    @Override
    public boolean isAccount(String id) {
        return isUserId(id);
    }

    @Override
    public Set<String> needles() {
        return Needles.of(subject, List.of());
    }

    @Override
    public List<List<String>> words() {
        return subject.telling().stream()
                .filter(identifier ->
                        !Needles.of(Subject.NOBODY, List.of(identifier)).isEmpty())
                .map(identifier -> Arrays.stream(SubjectMatcher.fold(identifier).split("[^\\p{L}\\p{N}]+"))
                        .filter(word -> word.length() > 1)
                        .toList())
                .filter(words -> !words.isEmpty())
                .toList();
    }

    private boolean isCertain(String text, Mention mention) {
        if (mention.clue() == Clue.SHORT_USER_ID) {
            return isRareUserId(text, mention) && fillsAField(text, mention);
        }
        return mention.clue().certain() && !doubted.contains(mention.clue());
    }

    private boolean isPossible(String text, Mention mention) {
        String written = text.substring(mention.start(), mention.end());
        return switch (mention.clue()) {
            case NAME_IN_ADDRESS, SHORT_FORM -> true;
            case SURNAME, ORDINARY_WORDS -> freeText.names(written);
            case SHORT_USER_ID ->
                isRareUserId(text, mention)
                        || (isUserId(written)
                                && OwnerFields.precedes(text, mention.start())
                                && endsAField(text, mention))
                        || (isUserId(written)
                                && written.chars().anyMatch(Character::isLetter)
                                && !Lexicon.isOrdinary(written)
                                && fillsAField(text, mention));
            default -> mention.clue().certain();
        };
    }

    private boolean isRareUserId(String text, Mention mention) {
        String written = text.substring(mention.start(), mention.end());
        return isUserId(written)
                && freeText.names(written)
                && !text.startsWith("-", mention.end())
                && !text.startsWith("_", mention.end());
    }

    private boolean isUserId(String written) {
        return subject.userIds().contains(written) && !written.equals(Scope.DEFAULT);
    }

    private static boolean endsAField(String text, Mention mention) {
        return mention.end() == text.length() || (FIELD_BORDER + "\\}& ").indexOf(text.charAt(mention.end())) >= 0;
    }

    private static boolean fillsAField(String text, Mention mention) {
        String before = text.substring(Math.max(0, mention.start() - 2), mention.start())
                .replaceFirst(" +$", "");
        String after = text.substring(mention.end(), Math.min(text.length(), mention.end() + 2))
                .replaceFirst("^[ \\\\]+", "");
        return (before.isEmpty() || FIELD_BORDER.indexOf(before.charAt(before.length() - 1)) >= 0)
                && (after.isEmpty() || FIELD_BORDER.indexOf(after.charAt(0)) >= 0);
    }
}
