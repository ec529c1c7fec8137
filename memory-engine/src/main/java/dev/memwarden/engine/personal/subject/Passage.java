package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A folded text and its words, with what the matchers ask about a word's surroundings. */
public final class Passage {
    private static final Pattern MAILBOX_END = Pattern.compile("[._-]?\\d{0,6}@");

    private final Folded folded;
    private @Nullable List<Word> words;
    private @Nullable List<EmailForms.Candidate> emails;
    private @Nullable List<PhoneForms.Candidate> phones;
    private @Nullable List<Codes.Candidate> codes;
    private @Nullable List<String> soundOpenings;
    private @Nullable Boolean english;

    Passage(Folded folded) {
        this.folded = folded;
    }

    /** Reads a text once, for any number of matchers on one thread. */
    public static Passage of(String text) {
        return new Passage(Folded.of(text));
    }

    List<EmailForms.Candidate> emails() {
        if (emails == null) {
            emails = EmailForms.in(folded);
        }
        return emails;
    }

    List<PhoneForms.Candidate> phones() {
        if (phones == null) {
            phones = PhoneForms.in(folded);
        }
        return phones;
    }

    /** How the key of each word begins. */
    List<String> soundOpenings() {
        if (soundOpenings == null) {
            soundOpenings =
                    words().stream().map(word -> Sounds.opening(word.plain())).toList();
        }
        return soundOpenings;
    }

    List<Codes.Candidate> codes() {
        if (codes == null) {
            codes = Codes.in(folded);
        }
        return codes;
    }

    Folded folded() {
        return folded;
    }

    List<Word> words() {
        if (words == null) {
            words = Word.split(folded);
        }
        return words;
    }

    Word word(int index) {
        return words().get(index);
    }

    boolean has(int index) {
        return index >= 0 && index < words().size();
    }

    /** What stands between this word and the next; a full stop and a line break if either is missing. */
    String gapAfter(int index) {
        return has(index) && has(index + 1)
                ? folded.text().substring(word(index).end(), word(index + 1).start())
                : ".\n";
    }

    /** English has no case endings, so there a longer word is another name. */
    boolean isEnglish() {
        if (english == null) {
            long ordinary = words().stream()
                    .filter(word -> word.plain().length() > 2 && Lexicon.isOrdinary(word.plain()))
                    .count();
            long other = words().stream()
                    .filter(word ->
                            word.plain().length() > 2 && !word.capitalised() && !Lexicon.isOrdinary(word.plain()))
                    .count();
            english = ordinary > other;
        }
        return english;
    }

    /** Whether the word is capitalised and is neither ordinary English nor a well-known place or thing. */
    boolean looksLikeName(int index) {
        if (!has(index) || !word(index).capitalised() || word(index).plain().length() < 2) {
            return false;
        }
        String word = word(index).plain();
        return Lexicon.isName(word)
                || !(Lexicon.isOrdinary(word) || Lexicon.isPlaceOrThing(word) || Name.isTitle(word));
    }

    boolean isInitial(int index) {
        return has(index)
                && !word(index).unspaced()
                && folded.written(word(index).start(), word(index).end()).length() <= 2
                && (word(index).plain().length() == 1 || isOneLetter(word(index)));
    }

    boolean startsSentence(int index) {
        return gapAfter(index - 1).chars().anyMatch(unit -> ".!?\n".indexOf(unit) >= 0);
    }

    /** Whether the word ends the part of an e-mail address before the at sign, perhaps with a number. */
    boolean endsMailbox(int index) {
        return MAILBOX_END
                .matcher(folded.text())
                .region(word(index).end(), folded.text().length())
                .lookingAt();
    }

    boolean isDotted(int index) {
        return folded.at(word(index).end()) == '.';
    }

    Mention mention(int firstWord, int lastWord, Clue clue) {
        return folded.mention(word(firstWord).start(), word(lastWord).end(), clue);
    }

    private boolean isOneLetter(Word word) {
        return folded.written(word.start(), word.end()).length() == 1;
    }
}
