package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The forms by which a text is known to hold a {@link Lead}. The search compares them and the write gate their keyed
 * hashes, so that both see the same. Stored hashes depend on them: add forms, and change none.
 */
public final class LeadForms {
    private static final String RELATIVES = "opens relative";
    private static final String CONTACTS = "opens contact";
    private static final String CODES = "opens code";
    private static final String DATES = "opens date";
    private static final String STREETS = "opens street";
    private static final Map<String, String> OPENING_OF_KIND = Map.of(
            "relative",
            RELATIVES,
            "mail",
            CONTACTS,
            "phone",
            CONTACTS,
            "code",
            CODES,
            "date",
            DATES,
            "street",
            STREETS);
    private static final int STEM = 5;
    private static final int MOST_WORDS = 6;

    private final Passage passage;
    private final List<LooseNames.Sighting> found = new ArrayList<>();

    private LeadForms(Passage passage) {
        this.passage = passage;
    }

    static Set<String> of(Lead lead) {
        String value = lead.value();
        return switch (lead.kind()) {
            case EMAIL -> Set.of("mail " + EmailForms.ofSubject(value));
            case PHONE -> prefixed("phone ", PhoneForms.ofSubject(value));
            case NUMBER -> ofCode(value);
            case HANDLE -> Codes.hasDigit(value) ? ofCode(value) : ofHandle(value);
            case BIRTH_DATE -> Dates.of(value);
            case ADDRESS ->
                Stream.of(Streets.of(value), ofCode(value), ofPhrase(value, "words "))
                        .filter(forms -> !forms.isEmpty())
                        .findFirst()
                        .orElse(Set.of());
            case RELATION -> prefixed("relative ", Kinship.in(value).stream().toList());
            case DESCRIPTION -> ofPhrase(value, "role ");
            case NICKNAME, OTHER_NAME -> ofPhrase(value, "called ");
        };
    }

    /** What has to be looked for in a text, if it is to be searched for this form. */
    public static String openingOf(String form) {
        int space = form.indexOf(' ');
        String known = OPENING_OF_KIND.get(form.substring(0, space));
        return known != null ? known : openingOfWord(form.substring(space + 1).split(" ", 2)[0]);
    }

    /** Every opening that the text could need. Looking these up first spares making forms for most of its words. */
    public static Set<String> openings(Passage passage) {
        Set<String> all = new HashSet<>(OPENING_OF_KIND.values());
        passage.words().forEach(word -> all.add(openingOfWord(word.plain())));
        return all;
    }

    /** The forms in a text that have one of these openings. */
    public static List<LooseNames.Sighting> in(Passage passage, Set<String> openings) {
        LeadForms forms = new LeadForms(passage);
        forms.addFigures(openings);
        boolean relatives = openings.contains(RELATIVES);
        boolean words = !OPENING_OF_KIND.values().containsAll(openings);
        for (int at = 0; (relatives || words) && at < passage.words().size(); at++) {
            if (relatives) {
                forms.addRelative(at);
            }
            if (words && openings.contains(openingOfWord(passage.word(at).plain()))) {
                forms.addWord(at);
                forms.addPhrases(at);
            }
        }
        return forms.found;
    }

    private void addFigures(Set<String> openings) {
        Folded folded = passage.folded();
        if (openings.contains(CONTACTS)) {
            passage.emails().forEach(email -> add("mail " + email.form(), email.start(), email.end()));
            passage.phones().stream()
                    .filter(PhoneForms.Candidate::whole)
                    .forEach(phone -> phone.forms().forEach(form -> add("phone " + form, phone.start(), phone.end())));
        }
        if (openings.contains(CODES)) {
            passage.codes().forEach(code -> add("code " + code.form(), code.start(), code.end()));
        }
        boolean digits = Codes.hasDigit(folded.text());
        if (digits && openings.contains(DATES)) {
            Dates.in(folded).forEach(date -> date.forms().forEach(form -> add(form, date.start(), date.end())));
        }
        if (digits && openings.contains(STREETS)) {
            new Streets(passage).addForms(found);
        }
    }

    private void addRelative(int at) {
        Optional<String> relative = Kinship.at(passage, at);
        if (relative.isPresent() && Kinship.isWritersOwn(passage, at) && isUnqualified(at)) {
            add("relative " + relative.get(), at);
        }
    }

    private void addWord(int at) {
        Word word = passage.word(at);
        add("words " + stem(word), at);
        boolean owned = precededBy(SmallWords.MY, at)
                || precededBy(SmallWords.OUR, at)
                || precededBy(SmallWords.THE, at)
                || Kinship.isUsers(passage, at);
        if (owned && isUnqualified(at)) {
            add("role " + word.plain(), at);
        }
        if ((word.capitalised() || !Lexicon.isOrdinary(word.plain())) && !namesAnother(at)) {
            Set<String> stems = passage.isEnglish() ? Set.of(word.plain()) : Spellings.stemsOfInflected(word.plain());
            stems.forEach(stem -> add("called " + (stem.equals(word.plain()) ? stem : stem + "-"), at));
        }
    }

    private void addPhrases(int first) {
        StringBuilder form = new StringBuilder("words ").append(stem(passage.word(first)));
        for (int at = first + 1;
                at < first + MOST_WORDS && passage.gapAfter(at - 1).matches("[ '._(-]?\\(?");
                at++) {
            if (!SmallWords.has(passage.word(at))) {
                form.append(' ').append(stem(passage.word(at)));
                add(
                        form.toString(),
                        passage.word(first).start(),
                        passage.word(at).end());
            }
        }
    }

    /** "My sister Ann" is another sister, and "the CFO of our supplier" another CFO. */
    private boolean isUnqualified(int at) {
        return !passage.gapAfter(at).equals(" ")
                || !(SmallWords.OF.contains(passage.word(at + 1).plain())
                        || ClauseWords.nameStartsAt(passage, at + 1)
                        || (passage.isEnglish() && passage.looksLikeName(at + 1)));
    }

    private boolean namesAnother(int at) {
        return (passage.gapAfter(at).equals(" ") && passage.looksLikeName(at + 1))
                || (passage.gapAfter(at - 1).equals(" ")
                        && ClauseWords.nameStartsAt(passage, at - 1)
                        && passage.isEnglish());
    }

    private boolean precededBy(Set<String> words, int at) {
        return passage.gapAfter(at - 1).matches("[ ']")
                && words.contains(passage.word(at - 1).plain());
    }

    private void add(String form, int word) {
        add(form, passage.word(word).start(), passage.word(word).end());
    }

    private void add(String form, int start, int end) {
        found.add(new LooseNames.Sighting(form, passage.folded().mention(start, end, Clue.LEAD)));
    }

    private static Set<String> ofCode(String value) {
        String code = Codes.of(value);
        return Codes.hasDigit(code) && code.length() >= Codes.SHORTEST && code.length() <= Codes.LONGEST
                ? Set.of("code " + code)
                : Set.of();
    }

    private static Set<String> ofHandle(String value) {
        Set<String> forms = new HashSet<>(Lexicon.isOrdinary(Codes.of(value)) ? Set.of() : ofPhrase(value, "called "));
        forms.add("code " + Codes.ofUnique(value));
        return forms;
    }

    /** Two words tell a phrase, or four characters in a script without spaces. One word has a form of that kind. */
    private static Set<String> ofPhrase(String value, String kindOfOneWord) {
        List<Word> words = Passage.of(value).words().stream()
                .filter(word -> !SmallWords.has(word))
                .toList();
        if (words.size() != 1) {
            return words.isEmpty()
                    ? Set.of()
                    : Set.of(words.stream()
                            .limit(words.get(0).unspaced() ? 4 : 2)
                            .map(LeadForms::stem)
                            .collect(Collectors.joining(" ", "words ", "")));
        }
        String word = words.get(0).plain();
        Set<String> forms =
                new HashSet<>(Set.of(kindOfOneWord + (kindOfOneWord.equals("words ") ? stem(words.get(0)) : word)));
        if (kindOfOneWord.equals("called ")) {
            Spellings.stemsOfName(word).stream()
                    .filter(stem -> stem.length() > 3)
                    .forEach(stem -> forms.add("called " + stem + "-"));
        }
        return forms;
    }

    private static Set<String> prefixed(String kind, Collection<String> forms) {
        return forms.stream().map(form -> kind + form).collect(Collectors.toSet());
    }

    private static String stem(Word word) {
        return word.plain().substring(0, Math.min(STEM, word.plain().length()));
    }

    private static String openingOfWord(String word) {
        return word.substring(0, Math.min(3, word.length()));
    }
}
