package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.text.Folding;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the words of one clause that name a subject or a value, with their place in it. */
final class Words {
    private static final Pattern TOKEN = Pattern.compile("`[^`]{1,80}`|(?:[#@$€£]|[~.]{0,2}/|\\.(?=\\p{L}))?"
            + "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_+#%]*+(?:(?:://|[./:@'-]|(?<=\\d),(?=\\d{3}))[\\p{L}\\p{N}_+#%]++)*+");
    private static final Pattern AMOUNT =
            Pattern.compile("([$€£]|v)?(\\d[\\d.,:]*+(?:e-?\\d++)?)(?:st|nd|rd|th|k|x|\\.?x)?-?([a-z%]*)");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|\\d\\d?/\\d\\d?(?:/\\d++)?|q[1-4]");
    private static final Pattern CODE = Pattern.compile(".*[`#@/_.:\\d].*|.*-.*-.*");
    private static final Pattern ENDING = Pattern.compile("(?:'(?:s|m|re|ve|ll|d)|n't)$");
    private static final Pattern PARTS = Pattern.compile("[^-]+");
    private static final List<String> COUNTS =
            List.of("zero one two three four five six seven eight nine ten eleven twelve".split(" "));
    private static final List<String> RANKS =
            List.of("zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split(" "));
    private static final Set<String> PREPOSITIONS =
            Set.of("for in on of at when to from by with as via through under into after since before".split(" "));
    /** A day after one of these tells when something changed, and is not its value. */
    private static final Set<String> DATING = Set.of("since", "last", "starting", "effective", "of");

    private record Token(String written, String folded, int start, int end) {}

    private final String text;
    private final BitSet former;
    private final List<Token> tokens = new ArrayList<>();
    private final List<Word> words = new ArrayList<>();
    private int at;
    private int phrase;
    private String after = "";
    private boolean leading = true;

    private Words(String text, BitSet former) {
        this.text = text;
        this.former = former;
    }

    /** @param former the characters that tell what no longer holds */
    static List<Word> of(String clause, BitSet former) {
        Words reading = new Words(clause, former);
        TOKEN.matcher(clause).results().forEach(token -> reading.addToken(token.group(), token.start()));
        while (reading.at < reading.tokens.size()) {
            reading.read();
        }
        return reading.words;
    }

    private void addToken(String written, int start) {
        String folded = Folding.fold(written);
        boolean compound = folded.indexOf('-') > 0
                && !Vocabulary.isListed(folded)
                && !CODE.matcher(folded).matches()
                && PARTS.matcher(folded).results().allMatch(part -> Lexicon.isOrdinary(part.group()));
        if (compound) {
            PARTS.matcher(written).results().forEach(part -> addToken(part.group(), start + part.start()));
        } else {
            tokens.add(new Token(written, folded, start, start + written.length()));
        }
    }

    private void read() {
        Token token = tokens.get(at++);
        if (at > 1 && !is(text.substring(tokens.get(at - 2).end, token.start), "[ -]")) {
            phrase++;
        }
        if (Vocabulary.isListed(token.folded + "_" + next())) {
            Token second = tokens.get(at++);
            token = new Token(
                    token.written + " " + second.written, token.folded + "_" + second.folded, token.start, second.end);
        }
        String word = token.folded.indexOf('\'') < 0
                ? token.folded
                : ENDING.matcher(token.folded).replaceFirst("");
        boolean clipped = word.length() < token.folded.length();
        String written = clipped ? ENDING.matcher(token.written).replaceFirst("") : token.written;
        String kind = Vocabulary.kind(written, word);
        if (kind != null && !hasItsEverydaySense(token, word)) {
            addListed(token, word, kind);
        } else if ((Vocabulary.isVerb(word) && !isANoun(word)) || token.folded.endsWith("n't")) {
            leading = false;
            after = word;
            phrase++;
        } else if (readAmount(token, word)) {
            return;
        } else if (isIdle(written, word)) {
            leading &= word.equals("user") ? clipped : !clipped && !is(word, "i|we|it|they");
            leading &= words.isEmpty() || !PREPOSITIONS.contains(word) || is(word, "of|for");
            after = PREPOSITIONS.contains(word) && !after.startsWith("look") ? word : after;
            phrase++;
        } else {
            addWord(token, written, word, clipped);
        }
    }

    /** "Go to the page" names no language, and "the main loop" no branch. */
    private boolean hasItsEverydaySense(Token token, String word) {
        return switch (word) {
            case "go", "may", "render", "express", "sketch" -> token.start == 0 && !is(next(), "is|has|\\d.*");
            case "passed" -> is(next(), "to|away");
            case "long" -> !words.isEmpty() && words.get(words.size() - 1).isAmount();
            case "main", "master", "develop" ->
                leading || !(next().isEmpty() || isGlue(next()) || (next().equals("branch") && !word.equals("main")));
            default -> false;
        };
    }

    /** "My talk" and "the call" are subjects, though "the move" is none. */
    private boolean isANoun(String word) {
        return at > 1
                && (is(tokens.get(at - 2).folded, "the|my|our") || is(next(), "is|are"))
                && is(word, "talks?|calls?|store|points?|support|targets?");
    }

    private boolean isIdle(String written, String word) {
        return switch (word) {
            case "us", "est" -> !is(written, "US|EST");
            case "users" -> isGlue(next()) || is(next(), "log|sign");
            case "sprint", "release", "night", "summer", "winter", "spring", "autumn", "fall" ->
                at > 1 && is(tokens.get(at - 2).folded, "last|this|next");
            default -> Vocabulary.isIdle(word);
        };
    }

    private void addListed(Token token, String word, String kind) {
        boolean day = kind.equals("#weekday") || kind.equals("#month");
        if (day && at > 1 && DATING.contains(tokens.get(at - 2).folded)) {
            return;
        }
        boolean dated = kind.equals("#month") && is(next(), "\\d\\d?(?:st|nd|rd|th)?");
        String term = dated ? word + tokens.get(at++).folded.replaceAll("\\D", "") : word;
        add(token, day ? term.replaceFirst("s$", "") : term.replace("postgresql", "postgres"), kind, false);
    }

    private boolean readAmount(Token token, String word) {
        if (word.equals("every") && is(next(), "night|day|hour|week|month")) {
            add(token, tokens.get(at++).folded.replace("day", "dai") + "ly", "#often", false);
            return true;
        }
        boolean one = is(word, "an?") && is(after, "after|for|is|to") && is(next(), "minute|hour|day|week|month|year");
        int count = one ? 1 : Math.max(COUNTS.indexOf(word), RANKS.indexOf(word));
        boolean pronoun = is(word, "one|first|second") && (next().isEmpty() || isGlue(next()));
        if (count >= 0 && !pronoun) {
            word = Integer.toString(count);
        }
        if (word.isEmpty() || (Character.isLetter(word.charAt(0)) && !is(word, "[vq]\\d.*"))) {
            return false;
        }
        if (DATE.matcher(word).matches()) {
            add(token, word, "date", false);
            return true;
        }
        Matcher amount = AMOUNT.matcher(word);
        if (!amount.matches() || (!amount.group(3).isEmpty() && Vocabulary.unit(amount.group(3)) == null)) {
            return false;
        }
        String number = amount.group(2).replace(",", "");
        String kind = Vocabulary.unit(amount.group(3));
        if (kind == null && Vocabulary.unit(next()) != null) {
            kind = Vocabulary.unit(tokens.get(at++).folded);
        } else if (at < tokens.size() && "#month".equals(Vocabulary.kind(tokens.get(at).written, next()))) {
            add(token, tokens.get(at++).folded + number, "#month", false);
            return true;
        }
        String bare = number.contains(":") ? "clock" : is(word, "[$€£].*") ? "money" : Word.NUMBER;
        Word before = words.isEmpty() ? null : words.get(words.size() - 1);
        if (bare.equals(Word.NUMBER)
                && before != null
                && before.phrase() == phrase
                && (before.isListed() || before.kind().equals(Word.NAME))) {
            bare = Word.VERSION;
        } else if (bare.equals(Word.NUMBER)
                && !isGlue(next())
                && !next().isEmpty()
                && text.startsWith(" ", token.end)) {
            bare = Word.COUNT;
        }
        add(token, number, Objects.requireNonNullElse(kind, bare), false);
        return true;
    }

    private void addWord(Token token, String written, String word, boolean clipped) {
        boolean listed = Vocabulary.isListed(word);
        if (!listed && CODE.matcher(word).matches()) {
            add(token, word.replace("`", ""), Word.CODE, false);
            return;
        }
        String term = Vocabulary.subject(word);
        boolean known = listed
                || Vocabulary.isVague(term)
                || Lexicon.isOrdinary(word)
                || (Character.isLowerCase(written.charAt(0)) && is(word, ".{3,}(?:ed|ing|ly|tions?|ments?)"));
        boolean opens = is(text.substring(0, token.start), "(?:.*[:.!])?[\\W\\d]*");
        boolean capital = Character.isUpperCase(written.charAt(0));
        String kind = capital && !listed && (!opens || !known || Lexicon.isGivenName(word))
                ? Word.NAME
                : known ? "" : Word.RARE;
        // "Standup's at ten" has a verb where "Anna's desk" has an owner.
        boolean copula = clipped && (isGlue(next()) || is(next(), "\\d.*"));
        boolean verb = leading
                && !words.isEmpty()
                && !capital
                && is(word, ".*[^s]s|.*ed")
                && !next().isEmpty()
                && (is(next(), "the|an?|our|my|all|every|off|[$€£]?\\d.*")
                        || words.get(words.size() - 1).kind().equals(Word.NAME))
                && !Vocabulary.isVerb(next());
        if (verb) {
            leading = false;
            phrase++;
        }
        add(token, term, kind, clipped && !copula);
        leading &= !copula;
        phrase += verb || copula ? 1 : 0;
    }

    private void add(Token token, String term, String kind, boolean possessive) {
        words.add(new Word(token.written, term, kind, phrase, after, leading, possessive, former.get(token.start)));
    }

    private String next() {
        return at < tokens.size() ? tokens.get(at).folded : "";
    }

    private static boolean isGlue(String word) {
        return Vocabulary.isIdle(word) || Vocabulary.isVerb(word);
    }
}
