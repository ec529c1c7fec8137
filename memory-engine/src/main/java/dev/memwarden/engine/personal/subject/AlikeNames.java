package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Forms of a name with a short form of its given name, with a part left out, spelled by ear or in another script, or
 * split over fields. The search compares them and the write gate their keyed hashes, so that both see the same. Stored
 * hashes depend on them: add forms, and change none.
 */
public final class AlikeNames {
    private static final String IN_LATIN = "opens in Latin letters";
    private static final String IN_OTHER_SCRIPT = "opens in another script";
    private static final Pattern BESIDE = Pattern.compile("[ ._'-]|, ?|\\.? ");
    private static final Pattern FIELD_BORDER = Pattern.compile("[,;|\\t¦\"<]|\\n[^\\n]{1,24}[:=]");
    private static final Set<String> SHORT_PARTICLES = Set.of("vd", "v", "d", "y", "i");
    private static final int SHORTEST_KEY = 3;
    private static final int SHORTEST_ROUGH_PAIR = 6;
    private static final int MOST_BETWEEN = 2;
    private static final int MOST_FIELD_WORDS = 8;

    private final Passage passage;
    private final List<LooseNames.Sighting> found = new ArrayList<>();

    private AlikeNames(Passage passage) {
        this.passage = passage;
    }

    /** The forms of a subject's name, with their openings. */
    public static Set<String> of(String typed) {
        Set<String> forms = new HashSet<>();
        for (Name name : Name.formsOf(typed)) {
            if (name.size() < 2 || name.unspaced()) {
                continue;
            }
            String rough = roughPair(name.given(), name.surname());
            boolean otherScript = Sounds.isOtherScript(name.given());
            forms.addAll(
                    List.of(otherScript ? IN_LATIN : IN_OTHER_SCRIPT, (otherScript ? "latin " : "script ") + rough));
            name.logins().forEach(login -> forms.addAll(List.of(Sounds.opening(login), "login " + login)));
            Set<String> givenForms = formsOfPart(name.given().plain(), true);
            ShortForms.all(name).forEach(other -> givenForms.addAll(formsOfPart(other, false)));
            for (int part = 1; part < name.size() && !otherScript; part++) {
                String surname = name.parts().get(part).plain();
                // A middle name is no surname.
                if (name.isTelling(part) && (part == name.size() - 1 || !Lexicon.isGivenName(surname))) {
                    forms.addAll(Sounds.openingsOf(surname));
                    forms.add("apart " + name.given().plain() + " " + surname);
                    formsOfPart(surname, true)
                            .forEach(last -> givenForms.forEach(first -> forms.add(first + " " + last)));
                }
            }
        }
        return forms;
    }

    /** The given names that may stand alone for the subject's. */
    public static Set<String> familiarFormsOf(String typed) {
        return Name.formsOf(typed).stream()
                .filter(name -> name.size() > 1)
                .flatMap(name -> ShortForms.familiar(name).stream())
                .collect(Collectors.toSet());
    }

    /** Every opening that the text could need. Looking these up first spares making forms for most of its words. */
    public static Set<String> openings(Passage passage) {
        Set<String> all = new HashSet<>(List.of(IN_LATIN, IN_OTHER_SCRIPT));
        all.addAll(passage.soundOpenings());
        return all;
    }

    /** The forms in a text that have one of these openings. */
    public static List<LooseNames.Sighting> in(Passage passage, Set<String> openings) {
        AlikeNames names = new AlikeNames(passage);
        List<String> own = passage.soundOpenings();
        boolean latin = openings.contains(IN_LATIN);
        boolean script = openings.contains(IN_OTHER_SCRIPT) && !passage.folded().isPlain();
        for (int at = 0; at < own.size(); at++) {
            if (!own.get(at).isEmpty() && openings.contains(own.get(at))) {
                names.addBeside(at, -1);
                names.addBeside(at, 1);
                names.addApart(at);
                names.addLogin(at);
            }
            if ((script && Sounds.isOtherScript(passage.word(at))) || (latin && passage.looksLikeName(at))) {
                names.addRough(at);
            }
        }
        return names.found;
    }

    private void addBeside(int surname, int step) {
        int given = surname + step;
        while (Math.abs(given - surname) <= MOST_BETWEEN && step < 0 && isParticle(given) && isBeside(given)) {
            given += step;
        }
        int nearer = step < 0 ? given : surname;
        if (!passage.has(given)
                || !isBeside(nearer)
                || (step > 0 && belongsToAnother(surname, given))
                || (step < 0 && passage.gapAfter(given).contains(","))) {
            return;
        }
        addPair(given, surname);
        // The second of two given names stands between: María José Ferreiro.
        if (step < 0
                && isBeside(given - 1)
                && passage.word(given).capitalised()
                && Lexicon.isGivenName(passage.word(given).plain())) {
            addPair(given - 1, surname);
        }
    }

    private void addPair(int given, int surname) {
        if (readsAsProse(given) && readsAsProse(surname)) {
            return;
        }
        Mention place = passage.mention(Math.min(given, surname), Math.max(given, surname), Clue.SHORT_FORM);
        Mention byEar = new Mention(place.start(), place.end(), Clue.NEAR_SPELLING);
        Set<String> surnames = formsOfWord(surname);
        for (String first : formsOfWord(given)) {
            for (String last : surnames) {
                found.add(new LooseNames.Sighting(
                        first + " " + last, first.startsWith("~") || last.startsWith("~") ? byEar : place));
            }
        }
    }

    /** "Robert,Finance,Hallworth", but not "Julia Robert, Hallworth Logistics". */
    private void addApart(int surname) {
        if (!fillsField(surname)) {
            return;
        }
        for (int given = surname - MOST_FIELD_WORDS; given <= surname + MOST_FIELD_WORDS; given++) {
            if (given != surname && passage.has(given) && fillsField(given)) {
                int first = Math.min(given, surname);
                int last = Math.max(given, surname);
                String between = passage.folded()
                        .text()
                        .substring(passage.word(first).end(), passage.word(last).start());
                String form = "apart " + passage.word(given).plain() + " "
                        + passage.word(surname).plain();
                if (FIELD_BORDER.matcher(between).find() && (!between.contains("\n") || between.contains(":"))) {
                    found.add(new LooseNames.Sighting(form, passage.mention(given, given, Clue.SPLIT_NAME)));
                    found.add(new LooseNames.Sighting(form, passage.mention(surname, surname, Clue.SPLIT_NAME)));
                }
            }
        }
    }

    private void addLogin(int at) {
        String word = passage.word(at).plain();
        if (!Lexicon.isOrdinary(word) && !Lexicon.isName(word) && !passage.endsMailbox(at)) {
            found.add(new LooseNames.Sighting("login " + word, passage.mention(at, at, Clue.SURNAME)));
        }
    }

    private void addRough(int first) {
        int last = isParticle(first + 1) ? first + 2 : first + 1;
        if (passage.has(last) && passage.gapAfter(first).equals(" ")) {
            String pair = roughPair(passage.word(first), passage.word(last));
            if (pair.length() > SHORTEST_ROUGH_PAIR) {
                String script = Sounds.isOtherScript(passage.word(first)) ? "script " : "latin ";
                found.add(new LooseNames.Sighting(script + pair, passage.mention(first, last, Clue.NEAR_SPELLING)));
            }
        }
    }

    private boolean fillsField(int at) {
        return !passage.gapAfter(at - 1).equals(" ") && !passage.gapAfter(at).equals(" ") && !readsAsProse(at);
    }

    /** "Tom Berg, Annie Lind" names two other people. */
    private boolean belongsToAnother(int surname, int given) {
        return (passage.gapAfter(surname - 1).equals(" ")
                        && ClauseWords.nameStartsAt(passage, surname - 1)
                        && passage.isEnglish())
                || (!passage.gapAfter(surname).equals(" ")
                        && passage.gapAfter(given).equals(" ")
                        && passage.looksLikeName(given + 1));
    }

    private boolean readsAsProse(int at) {
        return !passage.word(at).capitalised()
                && Lexicon.isOrdinary(passage.word(at).plain());
    }

    private boolean isBeside(int at) {
        String gap = passage.gapAfter(at);
        return BESIDE.matcher(gap).matches()
                && (!gap.equals(". ") || passage.word(at).plain().length() <= 2);
    }

    private boolean isParticle(int at) {
        return passage.has(at)
                && (Name.isParticle(passage.word(at).plain())
                        || SHORT_PARTICLES.contains(passage.word(at).plain()));
    }

    /** A known name or word is itself, and no other spelling of something else: Daniela is not Daniel. */
    private Set<String> formsOfWord(int at) {
        Word word = passage.word(at);
        String plain = word.plain();
        Set<String> forms = new HashSet<>(List.of("=" + plain));
        Set<String> stems = passage.isEnglish() && !Spellings.hasTellingEnding(plain)
                ? Set.of(plain)
                : Spellings.stemsOfInflected(plain);
        boolean unknown = !Lexicon.isName(plain) && !Lexicon.isOrdinary(plain);
        for (String stem : stems) {
            if (!stem.equals(plain)) {
                forms.add("-" + stem);
            }
            if (unknown && (word.capitalised() || !passage.isEnglish())) {
                forms.add("~" + Sounds.key(stem));
            }
        }
        return forms;
    }

    private static Set<String> formsOfPart(String part, boolean byEar) {
        Set<String> forms = new HashSet<>(List.of("=" + part));
        Spellings.stemsOfName(part).forEach(stem -> forms.add("-" + stem));
        if (byEar && Sounds.key(part).length() >= SHORTEST_KEY) {
            forms.add("~" + Sounds.key(part));
        }
        return forms;
    }

    private static String roughPair(Word given, Word surname) {
        return Sounds.roughKey(given) + " " + Sounds.roughKey(surname);
    }
}
