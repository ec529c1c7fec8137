package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one text in order, and says of each clause whom it is about. */
final class Clauses {
    /** Whom a clause is about. */
    enum About {
        SUBJECT,
        OTHER,
        WRITER,
        NOBODY
    }

    /** @param telling whether it says something of another person or of the writer, beyond a name */
    record Clause(int start, int end, About about, boolean telling) {}

    private record Span(int start, int end, boolean opensSentence) {}

    private static final Pattern BREAK = Pattern.compile(
            "(?<stop>[.!?]{1,9}+(?=\\s|$)\\s*+|[。！？])|[,;]\\s++(?:(?:and|but) )?|[，、；]"
                    + "| (?:and|but|while|whereas|und|aber|et|mais|y|pero|en|maar|oraz|ale|и|&|/|·) |(?<open>[(“«„])|(?<close>[)”»])|(?<quote>\")");
    private static final Pattern ABBREVIATED = Pattern.compile(
            "(?:(?<![\\p{L}'’])\\p{L}|\\b(?i:mrs?|ms|dr|prof|st|no|nr|tel|ul|str|ca|geb|art)|\\b\\d{1,2}(?=\\. \\p{L}+ \\d))$");
    private static final Pattern LABEL = Pattern.compile("[\\p{L}*_ -]{1,40}+:\\**+ ++");
    private static final Pattern TIE = Pattern.compile("\\b(?:" + ClauseWords.MY + ") (\\p{L}+)");
    private static final Pattern DEED = Pattern.compile("met|meets|saw|told|knows|paid|[a-z]{3,}ed");
    private static final int REACH = 40;

    private final String text;
    private final BitSet named;
    private final boolean writerIsSomeoneElse;
    private final Set<String> ties = new HashSet<>();
    private About lastNamed = About.NOBODY;
    private @Nullable Pattern subjectsPronoun;

    /** @param named the characters that name the subject */
    Clauses(String text, BitSet named, boolean writerIsSomeoneElse) {
        this.text = text;
        this.named = named;
        this.writerIsSomeoneElse = writerIsSomeoneElse;
    }

    /** @param before whom the line is about until it says otherwise */
    List<Clause> of(int start, int end, About before) {
        List<Clause> clauses = new ArrayList<>();
        About current = before;
        int sentence = 0;
        boolean subjectSpeaks = false;
        for (Span span : split(start, end)) {
            sentence = span.opensSentence ? clauses.size() : sentence;
            Matcher label = LABEL.matcher(text).region(span.start, span.end);
            boolean labelled = label.lookingAt();
            boolean ownLabel = labelled && isNamed(span.start, label.end());
            subjectSpeaks |= ownLabel;
            // A label that is only a heading, as "Present:" is, belongs to nobody.
            boolean heading = labelled
                    && !ownLabel
                    && current != About.SUBJECT
                    && !ClauseWords.namesSomeone(passage(span.start, label.end()));
            int from = heading ? label.end() : span.start;
            int name = afterOthersDeed(from, span.end);
            if (name > from && current != About.SUBJECT) {
                clauses.add(new Clause(from, name, About.OTHER, false));
                from = name;
            }
            Passage passage = passage(from, span.end);
            About own =
                    isNamed(from, span.end) ? noteSubject(passage) : about(passage, span.opensSentence, subjectSpeaks);
            if (own != About.NOBODY) {
                adoptOpening(clauses, sentence, own);
                sentence = clauses.size() + 1;
                current = own;
            }
            boolean telling = own == About.WRITER
                    || (own == About.OTHER
                            && (!passage.words().stream().allMatch(Word::capitalised)
                                    || passage.folded().text().chars().anyMatch(Character::isDigit)));
            clauses.add(new Clause(from, span.end, current, telling));
        }
        return clauses;
    }

    /** Where the subject's name starts in "Ola Berg met Anna Berg", which is Ola's up to there; otherwise the start. */
    private int afterOthersDeed(int start, int end) {
        int name = start + named.get(start, end).nextSetBit(0);
        if (name <= start) {
            return start;
        }
        Passage before = passage(start, name);
        List<Word> deed = before.words().stream().dropWhile(Word::capitalised).toList();
        return deed.size() == 1
                        && before.looksLikeName(0)
                        && DEED.matcher(deed.get(0).plain()).matches()
                ? name
                : start;
    }

    /** "After the operation, Anna Berg rested" is about her from its first word. */
    private static void adoptOpening(List<Clause> clauses, int sentence, About about) {
        for (int at = sentence; at < clauses.size(); at++) {
            Clause opening = clauses.get(at);
            if (about == About.SUBJECT && opening.about == About.NOBODY) {
                clauses.set(at, new Clause(opening.start, opening.end, about, false));
            }
        }
    }

    private About noteSubject(Passage passage) {
        lastNamed = About.SUBJECT;
        TIE.matcher(passage.folded().text()).results().forEach(tie -> ties.add(tie.group(1)));
        return About.SUBJECT;
    }

    private About about(Passage passage, boolean opensSentence, boolean subjectSpeaks) {
        String words = passage.folded().text();
        Pattern pronoun = ClauseWords.SHE.matcher(words).find()
                ? ClauseWords.SHE
                : ClauseWords.HE.matcher(words).find() ? ClauseWords.HE : null;
        boolean other = ClauseWords.nameStartsAt(passage, 0) || (opensSentence && namesAfterLabel(passage));
        if (pronoun != null && lastNamed != About.NOBODY) {
            boolean possessive =
                    other && words.matches("(?s).*\\b(?:his|her) \\p{L}.*") && !pronoun.equals(subjectsPronoun);
            if (!possessive
                    && (subjectsPronoun == null ? lastNamed == About.SUBJECT : pronoun.equals(subjectsPronoun))) {
                subjectsPronoun = pronoun;
                return About.SUBJECT;
            }
            if (!other && lastNamed == About.OTHER) {
                return About.OTHER;
            }
        }
        if (TIE.matcher(words).results().anyMatch(tie -> ties.contains(tie.group(1)))
                && !ClauseWords.namesSomeone(passage)) {
            return About.SUBJECT;
        }
        if (other) {
            lastNamed = About.OTHER;
            return About.OTHER;
        }
        if (pronoun != null
                || !ClauseWords.SELF.matcher(words).find()
                || ClauseWords.HEARSAY.matcher(words).find()) {
            return About.NOBODY;
        }
        return writerIsSomeoneElse && !subjectSpeaks ? About.WRITER : About.SUBJECT;
    }

    /** "Friday: Ann" and "Then Ola Berg left". */
    private static boolean namesAfterLabel(Passage passage) {
        return ClauseWords.nameStartsAt(passage, 1)
                || (passage.gapAfter(0).startsWith(":")
                        && passage.has(1)
                        && passage.word(1).capitalised()
                        && Lexicon.isGivenName(passage.word(1).plain()));
    }

    /** An aside in brackets and a quotation stay with the clause in which they stand. */
    private List<Span> split(int start, int end) {
        List<Span> spans = new ArrayList<>();
        Matcher mark = BREAK.matcher(text).region(start, end);
        int from = start;
        int depth = 0;
        boolean quoted = false;
        boolean opens = true;
        while (mark.find()) {
            boolean stop = mark.group("stop") != null;
            if (mark.group("open") != null) {
                depth += depth > 0 && mark.group().equals("“") ? -1 : 1;
            } else if (mark.group("close") != null) {
                depth = Math.max(0, depth - 1);
            } else if (mark.group("quote") != null) {
                quoted = !quoted;
            } else if (depth == 0
                    && !quoted
                    && !named.get(mark.start())
                    && !(stop && isAbbreviation(mark.start(), end))) {
                if (mark.start() > from) {
                    spans.add(new Span(from, mark.start(), opens));
                }
                from = mark.end();
                opens = stop;
            }
        }
        if (from < end) {
            spans.add(new Span(from, end, opens));
        }
        return spans;
    }

    private boolean isAbbreviation(int stop, int end) {
        return stop + 1 < end
                && ABBREVIATED
                        .matcher(text)
                        .useTransparentBounds(true)
                        .region(Math.max(0, stop - REACH), stop)
                        .find();
    }

    private boolean isNamed(int start, int end) {
        return !named.get(start, end).isEmpty();
    }

    private Passage passage(int start, int end) {
        return new Passage(Folded.of(text.substring(start, end)));
    }
}
