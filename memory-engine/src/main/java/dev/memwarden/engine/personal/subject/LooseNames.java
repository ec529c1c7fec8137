package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Forms by which a name is known from keyed hashes alone, when it is inflected, transliterated, run together or cut
 * down to an initial or a rare surname. Stored hashes depend on them: add forms, and change none.
 */
public final class LooseNames {
    /** A form that some words of a text have, and those words. */
    public record Sighting(String form, Mention place) {}

    private static final int MOST_WORDS = 5;
    private static final Set<String> ARTICLES = Set.of("the", "der", "die", "dem", "den");

    private final Passage passage;
    private final List<Set<String>> openings = new ArrayList<>();

    public LooseNames(Passage passage) {
        this.passage = passage;
        passage.words().forEach(word -> openings.add(openingsOf(word)));
    }

    /** The forms of a subject's name, with the openings of its parts. */
    public static Set<String> of(String typed) {
        Set<String> forms = new HashSet<>();
        for (Name name : Name.formsOf(typed)) {
            if (name.size() < 2 || name.unspaced()) {
                continue;
            }
            name.parts().forEach(part -> forms.addAll(openingsOf(part)));
            for (String given : stemsOfName(name.given())) {
                stemsOfName(name.surname()).forEach(surname -> forms.add(pair(given, surname, name.size())));
            }
            List<Word> surnameFirst = new ArrayList<>(name.parts().subList(1, name.size()));
            surnameFirst.add(name.given());
            Stream.of(name.parts(), surnameFirst).forEach(words -> forms.addAll(joined(words)));
            for (String form : RareSurnames.formsOfName(name.surname(), stemsOfName(name.surname()))) {
                forms.add(RareSurnames.alone(form));
                forms.add(RareSurnames.after(name.given(), form));
            }
            for (String surname : spellings(name.surname())) {
                forms.add("initial " + name.given().plain().charAt(0) + " " + surname);
                if (!Lexicon.isName(surname) && !Lexicon.isOrdinary(surname)) {
                    forms.add("title " + surname);
                }
            }
        }
        return forms;
    }

    /** How the text's words begin. Looking these up first spares making forms for most of them. */
    public Set<String> openings() {
        Set<String> all = new HashSet<>();
        openings.forEach(all::addAll);
        return all;
    }

    /** The forms around the words that begin in one of these ways. */
    public List<Sighting> around(Set<String> known) {
        List<Sighting> found = new ArrayList<>();
        for (int first = 0; first < openings.size(); first++) {
            if (openings.get(first).stream().anyMatch(known::contains)) {
                addAbbreviated(first, found);
                addWhole(first, known, found);
                addSurname(first, found);
            }
        }
        return found;
    }

    private void addWhole(int first, Set<String> known, List<Sighting> found) {
        List<Word> words = new ArrayList<>();
        int initials = 0;
        for (int last = first; passage.has(last) && last - first <= MOST_WORDS; last++) {
            if (last > first && !FullNames.separates(passage.gapAfter(last - 1))) {
                return;
            }
            boolean filler = last > first && (passage.isInitial(last) || FullNames.isFieldWord(passage.word(last)));
            if (filler) {
                initials += passage.isInitial(last) ? 1 : 0;
                continue;
            }
            words.add(passage.word(last));
            Set<String> forms = new HashSet<>(isOneOrdinaryWord(words) ? Set.of() : joined(words));
            if (last > first && openings.get(last).stream().anyMatch(known::contains)) {
                forms.addAll(pairs(passage.word(first), passage.word(last), words.size()));
                forms.addAll(pairs(passage.word(first), passage.word(last), words.size() + initials));
            }
            Mention place = passage.mention(first, last, Clue.FULL_NAME);
            forms.forEach(form -> found.add(new Sighting(form, place)));
        }
    }

    /** After a given name or an initial, the surname counts only with the subject's initial: a relative has it too. */
    private void addSurname(int at, List<Sighting> found) {
        Word word = passage.word(at);
        boolean named = passage.has(at - 1) && passage.gapAfter(at - 1).matches("\\.? ") && isGivenName(at - 1);
        Mention place = passage.mention(at, at, Clue.SHARED_NAME_PART);
        for (String form : RareSurnames.formsOfWord(word, stemsOfWord(word, word.capitalised()))) {
            found.add(new Sighting(
                    named ? RareSurnames.after(passage.word(at - 1), form) : RareSurnames.alone(form), place));
        }
    }

    /** Outside English, an unknown word with a capital may be a noun or open the sentence. */
    private boolean isGivenName(int index) {
        return isInitial(index)
                || (passage.gapAfter(index).equals(" ")
                        && passage.looksLikeName(index)
                        && (Lexicon.isGivenName(passage.word(index).plain())
                                || (passage.isEnglish() && !followsArticle(index))));
    }

    private boolean followsArticle(int index) {
        return passage.has(index - 1)
                && ARTICLES.contains(passage.word(index - 1).plain());
    }

    /** Lina is not Li Na. */
    private static boolean isOneOrdinaryWord(List<Word> words) {
        String word = words.get(0).plain();
        return words.size() == 1 && (Lexicon.isName(word) || Lexicon.isOrdinary(word) || Lexicon.isPlaceOrThing(word));
    }

    private void addAbbreviated(int at, List<Sighting> found) {
        for (String surname : spellings(passage.word(at))) {
            for (int before = at - 1;
                    before >= Math.max(0, at - MOST_WORDS)
                            && passage.gapAfter(before).length() <= 2;
                    before--) {
                Word word = passage.word(before);
                if (isInitial(before)) {
                    found.add(new Sighting(
                            "initial " + word.plain().charAt(0) + " " + surname,
                            passage.mention(before, at, Clue.INITIAL_AND_SURNAME)));
                } else if (Name.isTitle(word.plain()) && before == at - 1) {
                    found.add(new Sighting("title " + surname, passage.mention(at, at, Clue.SURNAME)));
                } else if (!Name.isParticle(word.plain())) {
                    break;
                }
            }
            if (isInitial(at + 1)
                    && passage.isDotted(at + 1)
                    && passage.gapAfter(at).matches(",? ?")) {
                found.add(new Sighting(
                        "initial " + passage.word(at + 1).plain().charAt(0) + " " + surname,
                        passage.mention(at, at + 1, Clue.INITIAL_AND_SURNAME)));
            }
        }
    }

    /** Without a full stop, "I" and "a" are words, and so is the s of a possessive. */
    private boolean isInitial(int index) {
        return passage.isInitial(index)
                && passage.folded().at(passage.word(index).start() - 1) != '\''
                && (passage.isDotted(index)
                        || (passage.word(index).capitalised()
                                && !"ia".contains(passage.word(index).plain())));
    }

    /** English has no case endings, so there Daniela Novak is not Daniel Novak. */
    private Set<String> pairs(Word one, Word other, int size) {
        boolean inflects = !passage.isEnglish()
                || Spellings.hasTellingEnding(one.plain())
                || Spellings.hasTellingEnding(other.plain());
        Set<String> forms = new HashSet<>();
        for (String first : stemsOfWord(one, inflects)) {
            stemsOfWord(other, inflects).forEach(last -> forms.add(pair(first, last, size)));
        }
        return forms;
    }

    private static Set<String> stemsOfName(Word part) {
        Set<String> stems = new HashSet<>();
        for (String spelling : spellings(part)) {
            stems.add("=" + spelling);
            stems.addAll(Spellings.stemsOfName(spelling));
        }
        String script = part.romanised() ? "from:" : "to:";
        Spellings.stemsOfName(Spellings.skeleton(part.plain())).forEach(stem -> stems.add(script + stem));
        return stems;
    }

    private static Set<String> stemsOfWord(Word word, boolean inflects) {
        Set<String> stems = new HashSet<>();
        for (String spelling : spellings(word)) {
            stems.add("=" + spelling);
            stems.addAll(inflects ? Spellings.stemsOfInflected(spelling) : Set.of());
        }
        String script = word.romanised() ? "to:" : "from:";
        Spellings.stemsOfInflected(Spellings.skeleton(word.plain())).forEach(stem -> stems.add(script + stem));
        return stems;
    }

    private static String pair(String one, String other, int size) {
        return size + " " + (one.compareTo(other) < 0 ? one + " " + other : other + " " + one);
    }

    private static List<String> joined(List<Word> words) {
        return List.of(
                "joined " + String.join("", words.stream().map(Word::plain).toList()),
                "joined " + String.join("", words.stream().map(Word::spelledOut).toList()));
    }

    private static List<String> spellings(Word word) {
        return Stream.of(word.plain(), word.spelledOut()).distinct().toList();
    }

    private static Set<String> openingsOf(Word word) {
        Set<String> openings = new HashSet<>();
        if (word.plain().length() > 1) {
            for (String spelling : spellings(word)) {
                String skeleton = Spellings.skeleton(spelling);
                openings.add("opening " + skeleton.substring(0, Math.min(2, skeleton.length())));
            }
        }
        return openings;
    }
}
