package dev.memwarden.engine.personal.pii;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds people's names. A candidate is a run of capitalised words that are not ordinary English; it is a name if
 * what is known of its words and of the words around it speaks for a person more than for a place or a company.
 */
final class PersonNames {
    private static final Pattern WORD = Pattern.compile("(?<![\\w\\p{L}\\p{M}@/\\\\]|\\w[.'’-])"
            + "(?:[OD]['’])?[\\p{L}\\p{M}]{1,30}+(?:-[\\p{L}\\p{M}]{2,30}+){0,2}+(?![\\w\\p{L}@(]|\\.\\p{Ll}|://)");
    private static final Set<String> PARTICLES =
            words("van von de der den del della di da dos du la le ter ten bin al");
    private static final Set<String> TITLES = words("mr mrs ms miss mx dr prof sir madam herr frau mme");
    private static final Set<String> NOT_A_PERSON = words("""
            inc incorporated llc ltd plc gmbh corp corporation co company group holdings partners technologies systems
            solutions services software labs bank insurance capital international associates foundation institute
            university college school hospital clinic orchestra club hotel airlines media health research data street
            st road avenue square station airport bridge river lake island islands beach city town county valley
            mountains center centre museum festival republic kingdom states api analytics consulting financial
            motors industries logistics ventures enterprises studios agency foods pharmacy restaurant""");
    private static final Pattern NAMING = Pattern.compile("(?i)(?:\\b(?:mr|mrs|ms|miss|mx|dr|prof|herr|frau|mme)\\.?"
            + "|name(?: is|'s| was)?[:?]?|\\bcalls? (?:me|him|her)|\\bnamed(?: him| her)?|\\bsigned|\\bdear"
            + "|\\b(?:regards|sincerely),?)[\\s\"]{1,4}$");
    private static final Pattern PERSON_BEFORE = Pattern.compile("(?i)\\b(?:i'm|i am|this is|hi|hey|hello|thanks|by"
            + "|with|said|says|ask|asked|tell|told|met|meet|thank|starring|friend|wife|husband|partner|son|daughter"
            + "|kid|child|brother|sister|mother|father|boss|colleague|manager|uncle|aunt|cousin),? $");
    private static final Pattern PERSON_AFTER = Pattern.compile("(?i)['’]s\\b|:\\s?\"| (?:said|says|told|asked|wrote"
            + "|lives|lived|works|likes|loves|wants|thinks|called|shouted|replied|who|and (?:i|his|her)|was born)\\b");
    private static final Pattern PLACE_BEFORE = Pattern.compile("(?i)\\b(?:in|at|near|from|the|an?|on|of|into|across"
            + "|visit\\w*|where:|(?:work\\w*) for|(?:mov|travel|go|com|fl|return|went|trip|been|welcome|back)\\w* to"
            + "|north\\w*|south\\w*|east\\w*|west\\w*|using|use|install|city:|country:) $");
    private static final Pattern PLACE_AFTER = Pattern.compile("(?i),? (?:inc|llc|ltd|street|st|road|office|bridge"
            + "|government|is an? (?:\\w+ ){0,2}(?:company|agency|city|town|country|firm))\\b|,? \\d{4,6}\\b");
    private static final Pattern FIELD_VALUE = Pattern.compile(": ");
    private static final Pattern HOUSE_NUMBER = Pattern.compile(" \\d{1,5}\\b");
    private static final Pattern SURNAME_ENDING = Pattern.compile("(?:ma?c.{3,}|.{3,}(?:s[eo]n|[oe]v[aá]?|ina|sk[aiy]"
            + "|cki|wicz|i[cć]|ez|nen|mann?|berg|str[oö]m|qvist|dóttir|escu|enko|oulos|ini|elli|etti))");
    private static final Pattern ENGLISH_ENDING = Pattern.compile(
            ".{3,}(?:[lmnt]ic|[io]cal|[ts]ions?|ians|ists?|ments?|ness|ity|ators?|ology|pher|ous|ive|ize|ify|ware|tech|ly|ing|able|ful|less|person|lander|[bgkpt]s)");
    private static final int LONGEST_NAME = 5;
    private static final int CUE_REACH = 24;

    private record Word(int start, int end, String text) {
        String lower() {
            return text.toLowerCase(Locale.ROOT);
        }

        boolean capitalised() {
            boolean article = text.startsWith("al-") || text.startsWith("el-");
            return Character.isUpperCase(text.charAt(article ? "al-".length() : 0));
        }

        boolean initial() {
            return text.length() == 1;
        }

        boolean ordinary() {
            // The word list ignores accents, but Thị and Bąk are not English.
            boolean foreign = capitalised() && text.chars().anyMatch(unit -> unit > 'ÿ' && Character.isLetter(unit));
            return !foreign && Arrays.stream(text.split("-")).allMatch(Lexicon::isOrdinary);
        }

        boolean known() {
            return Lexicon.isName(text.split("-")[0]);
        }

        /** An acronym, or a product such as JavaScript; McCray and DeLuca are not. */
        boolean oddlyCased() {
            return (text.indexOf('-') < 0 && text.chars().skip(4).anyMatch(Character::isUpperCase))
                    || (text.length() > 1 && Character.isUpperCase(text.charAt(text.length() - 1)));
        }
    }

    private final Spans spans;
    private final String text;
    private final List<Word> words;
    private final boolean caseless;

    private PersonNames(Spans spans) {
        this.spans = spans;
        text = spans.text();
        words = WORD.matcher(text)
                .results()
                .filter(match -> spans.isFree(match.start(), match.end()))
                .map(match -> new Word(match.start(), match.end(), match.group()))
                .toList();
        caseless = text.chars().noneMatch(Character::isUpperCase);
    }

    static void find(Spans spans) {
        PersonNames names = new PersonNames(spans);
        for (int at = 0; at < names.words.size(); ) {
            at = names.startsName(at) ? names.judgeRun(at) : at + 1;
        }
    }

    private boolean startsName(int at) {
        Word word = words.get(at);
        if ((!word.capitalised() && !caseless) || TITLES.contains(word.lower())) {
            return false;
        }
        if (word.initial()) {
            return word.capitalised()
                    && text.startsWith(". ", word.end())
                    && joined(at)
                    && words.get(at + 1).known();
        }
        if (caseless) {
            return !word.ordinary() && (word.known() || follows(NAMING, word) || hasSurnameEnding(word));
        }
        if (word.oddlyCased()) {
            return word.known()
                    && joined(at)
                    && words.get(at + 1).oddlyCased()
                    && !words.get(at + 1).ordinary();
        }
        return word.known() || !(word.ordinary() || NOT_A_PERSON.contains(word.lower())) || isTitled(at);
    }

    private boolean isTitled(int at) {
        return at > 0 && TITLES.contains(words.get(at - 1).lower()) && follows(NAMING, words.get(at));
    }

    /** Takes the run that starts here, adds it if it is a name, and returns where to go on. */
    private int judgeRun(int first) {
        int last = first;
        for (int next = first + 1; next - first < LONGEST_NAME && joined(next - 1) && continues(next); next++) {
            if (!words.get(next).initial()
                    && !PARTICLES.contains(words.get(next).text())) {
                last = next;
            }
        }
        List<Word> run = words.subList(first, last + 1);
        if (wordScore(run) + contextScore(first, last) > 0) {
            spans.add(words.get(first).start(), words.get(last).end(), PiiType.PERSON);
        }
        return last + 1;
    }

    private boolean continues(int at) {
        Word word = words.get(at);
        if (word.initial() || PARTICLES.contains(word.text())) {
            return word.capitalised() || caseless || !word.initial();
        }
        if (NOT_A_PERSON.contains(word.lower()) || (!word.capitalised() && !caseless)) {
            return false;
        }
        Word before = words.get(at - 1);
        boolean afterGivenName = (Lexicon.isGivenName(before.text()) && !before.ordinary()) || before.initial();
        return !word.ordinary() || (!caseless && (word.known() || afterGivenName));
    }

    /** Whether only a space, or an initial's full stop, parts this word from the next. */
    private boolean joined(int at) {
        if (at < 0 || at + 1 >= words.size()) {
            return false;
        }
        Word word = words.get(at);
        int gap = words.get(at + 1).start() - word.end();
        return (gap == 1 && text.charAt(word.end()) == ' ')
                || (gap == 2 && word.initial() && text.startsWith(". ", word.end()));
    }

    private int wordScore(List<Word> run) {
        Word first = run.get(0);
        Word last = run.get(run.size() - 1);
        if (Lexicon.isPlaceOrThing(text.substring(first.start(), last.end()))) {
            return -4;
        }
        if (run.stream().allMatch(Word::ordinary)) {
            return run.size() == 1 && startsSentence(first) ? -1 : 1;
        }
        int score = run.size() > 1 ? 2 : 1;
        score += Lexicon.isGivenName(first.text().split("-")[0]) ? 3 : 0;
        score += last.known() || hasSurnameEnding(last) ? 2 : 0;
        score += run.stream().anyMatch(Word::initial) ? 3 : 0;
        score -= run.size() > 1 && Lexicon.isPlaceOrThing(first.text()) ? 3 : 0;
        score -= run.stream().anyMatch(PersonNames::looksEnglish) ? 2 : 0;
        return score - (run.size() == 1 && first.text().contains("-") ? 1 : 0);
    }

    /** A rare word, or a brand made of ordinary ones. */
    private static boolean looksEnglish(Word word) {
        String lower = word.lower();
        return !word.known()
                && !hasSurnameEnding(word)
                && (ENGLISH_ENDING.matcher(lower).matches()
                        || IntStream.rangeClosed(4, lower.length() - 4)
                                .anyMatch(split -> Lexicon.isOrdinary(lower.substring(0, split))
                                        && Lexicon.isOrdinary(lower.substring(split))));
    }

    private int contextScore(int first, int last) {
        Word start = words.get(first);
        int end = words.get(last).end();
        int score = follows(NAMING, start) ? 5 : 0;
        score += follows(PERSON_BEFORE, start) ? 1 : 0;
        score += spans.precedes(PERSON_AFTER, end) ? 2 : 0;
        score -= follows(PLACE_BEFORE, start) ? 2 : 0;
        score -= spans.precedes(PLACE_AFTER, end) ? 5 : 0;
        score -= touchesAddress(start.start(), end) && !Lexicon.isGivenName(start.text()) ? 2 : 0;
        score -= text.startsWith("\"", end) && text.startsWith("\"", start.start() - 1) && last > first + 1 ? 3 : 0;
        score -= first == last && startsSentence(start) && !start.known() && spans.precedes(FIELD_VALUE, end) ? 1 : 0;
        if (joined(last)
                && words.get(last + 1).capitalised()
                && !words.get(last + 1).initial()) {
            score -= NOT_A_PERSON.contains(words.get(last + 1).lower()) ? 6 : 1;
        }
        if (joined(first - 1) && words.get(first - 1).capitalised() && !startsSentence(words.get(first - 1))) {
            score -= 1;
        }
        return score;
    }

    /** The rest of a street's or a town's name, which the address finder did not take. */
    private boolean touchesAddress(int start, int end) {
        boolean after = start > 2 && text.charAt(start - 1) == ' ' && spans.isAddressAt(start - 2);
        return after || spans.precedes(HOUSE_NUMBER, end);
    }

    private boolean startsSentence(Word word) {
        int at = word.start() - 1;
        while (at >= 0 && text.charAt(at) == ' ') {
            at--;
        }
        return at < 0 || ".!?\n\"*#>-".indexOf(text.charAt(at)) >= 0;
    }

    private boolean follows(Pattern cue, Word word) {
        return spans.follows(cue, word.start(), CUE_REACH);
    }

    private static boolean hasSurnameEnding(Word word) {
        return SURNAME_ENDING.matcher(word.lower()).matches();
    }

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }
}
