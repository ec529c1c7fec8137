package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.models.Head;
import dev.memwarden.engine.models.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the model's scores for tokens into spans of whole words, since a mask over half a name gives it away. */
final class ScoredWords {
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";
    private static final Pattern WORD =
            Pattern.compile("[" + UNSPACED + "]\\p{M}*+|[\\p{L}\\p{M}\\p{N}&&[^" + UNSPACED + "]]++");
    private static final Pattern POSSESSIVE = Pattern.compile("['’][sS]$");
    private static final Pattern DATE = Pattern.compile("(?s)(?=.*\\d)(?!.*\\d{9}).{4,40}");
    private static final Pattern SMALL_WORD = Pattern.compile("\\p{Lu}|\\p{Ll}{1,2}");
    private static final int NOTHING = 0;
    private static final int NAME = PersonalDataModel.TYPES.indexOf(PiiType.PERSON) + 1;
    private static final int ADDRESS = PersonalDataModel.TYPES.indexOf(PiiType.STREET_ADDRESS) + 1;

    /** Below a half, since a miss costs more than a false find. */
    private static final double ENOUGH = 0.45;

    /** For a word that is a name elsewhere in the text. */
    private static final double ENOUGH_AGAIN = 0.05;

    private record Word(int start, int end, int firstToken, int lastToken, int label, double chanceOfName) {
        Word as(int other) {
            return new Word(start, end, firstToken, lastToken, other, chanceOfName);
        }
    }

    private final String text;
    private final Tokens tokens;
    private final float[][] logits;

    ScoredWords(String text, Head.Scores scores) {
        this.text = text;
        tokens = scores.tokens();
        logits = scores.values();
    }

    List<PiiSpan> spans() {
        List<Word> words = withRepeatedNames(words());
        closeGapsInAddresses(words);
        List<PiiSpan> spans = new ArrayList<>();
        for (int first = 0, last = 0; first < words.size(); first = ++last) {
            int label = words.get(first).label();
            if (label != NOTHING) {
                while (last + 1 < words.size() && runsOn(words.get(last), words.get(last + 1))) {
                    last++;
                }
                spans.add(span(words.get(first).start(), words.get(last).end(), label));
            }
        }
        return spans.stream().filter(this::isPlausible).toList();
    }

    private List<Word> words() {
        List<Word> words = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        for (int first = 0; word.find(); ) {
            while (first + 1 < tokens.size() && tokens.end(first) <= word.start()) {
                first++;
            }
            int last = first;
            while (last + 1 < tokens.size() && tokens.start(last + 1) < word.end()) {
                last++;
            }
            double[] chances = chances(first, last);
            words.add(new Word(word.start(), word.end(), first, last, label(chances), chances[NAME]));
        }
        return words;
    }

    private List<Word> withRepeatedNames(List<Word> words) {
        Set<String> names = words.stream()
                .filter(word -> word.label() == NAME && word.end() - word.start() > 2)
                .map(this::written)
                .collect(Collectors.toSet());
        return words.stream()
                .map(word ->
                        word.label() == NOTHING && word.chanceOfName() > ENOUGH_AGAIN && names.contains(written(word))
                                ? word.as(NAME)
                                : word)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Streets and towns are named after people. */
    private static void closeGapsInAddresses(List<Word> words) {
        for (int at = 1; at + 1 < words.size(); at++) {
            if (words.get(at - 1).label() == ADDRESS
                    && words.get(at + 1).label() == ADDRESS
                    && words.get(at).label() == NAME) {
                words.set(at, words.get(at).as(ADDRESS));
            }
        }
    }

    /** Whether the next word, and the marks and line breaks before it, are of the same kind. */
    private boolean runsOn(Word word, Word next) {
        return next.label() == word.label()
                && IntStream.range(word.lastToken() + 1, next.firstToken())
                        .allMatch(token -> chances(token, token)[word.label()] > ENOUGH / 2);
    }

    private PiiSpan span(int start, int end, int label) {
        boolean possessive =
                label == NAME && POSSESSIVE.matcher(text).region(start, end).find();
        return new PiiSpan(start, possessive ? end - 2 : end, PersonalDataModel.TYPES.get(label - 1));
    }

    private boolean isPlausible(PiiSpan span) {
        String found = span.in(text);
        long letters = found.codePoints().filter(Character::isLetter).count();
        return switch (span.type()) {
            case DATE_OF_BIRTH -> DATE.matcher(found).matches();
            case STREET_ADDRESS ->
                letters > 2 && found.chars().anyMatch(unit -> unit == ' ' || Character.isDigit(unit));
            case PERSON -> letters > 1 || Character.isIdeographic(found.codePointAt(0));
            default -> !SMALL_WORD.matcher(found).matches() && letters > 0;
        };
    }

    /** The mean over these tokens of each label's probability. */
    private double[] chances(int firstToken, int lastToken) {
        double[] mean = new double[logits[firstToken].length];
        for (int token = firstToken; token <= lastToken; token++) {
            double sum = 0;
            for (float logit : logits[token]) {
                sum += Math.exp(logit);
            }
            for (int label = 0; label < mean.length; label++) {
                mean[label] += Math.exp(logits[token][label]) / sum / (lastToken - firstToken + 1);
            }
        }
        return mean;
    }

    /** The likeliest kind, if it is likely enough that there is any. */
    private static int label(double[] chances) {
        int best = NOTHING + 1;
        for (int label = best; label < chances.length; label++) {
            best = chances[label] > chances[best] ? label : best;
        }
        return 1 - chances[NOTHING] > ENOUGH ? best : NOTHING;
    }

    private String written(Word word) {
        return text.substring(word.start(), word.end());
    }
}
