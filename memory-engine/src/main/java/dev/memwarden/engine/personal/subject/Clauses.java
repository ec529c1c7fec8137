package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.ClauseBreaks.Span;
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

    private static final Pattern LABEL = Pattern.compile("[\\p{L}*_ -]{1,40}+:\\**+ ++");
    private static final Pattern TIE = Pattern.compile("\\b(?:" + ClauseWords.MY + ") (\\p{L}+)");
    private static final Pattern DEED = Pattern.compile("met|meets|saw|told|knows|paid|[a-z]{3,}ed");
    private static final Pattern PREDICATE = Pattern.compile(", (?!(?:and|or|und|et|y|en)\\b)\\p{Ll}");
    private static final int NEAR = 2000;

    private final String text;
    private final BitSet named;
    private final boolean writerIsSomeoneElse;
    private final Set<String> ties = new HashSet<>();
    private final BitSet nameStarts = new BitSet();
    private int readUntil;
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
        for (Span span : ClauseBreaks.split(text, start, end, named)) {
            sentence = span.opensSentence() ? clauses.size() : sentence;
            Matcher label = LABEL.matcher(text).region(span.start(), span.end());
            boolean labelled = label.lookingAt();
            boolean ownLabel = labelled && isNamed(span.start(), label.end());
            subjectSpeaks |= ownLabel;
            // A label that is only a heading, as "Present:" is, belongs to nobody.
            boolean heading = labelled
                    && !ownLabel
                    && current != About.SUBJECT
                    && !ClauseWords.namesSomeone(passage(span.start(), label.end()));
            int from = heading ? label.end() : span.start();
            int name = afterOthersDeed(from, span.end());
            if (name > from && current != About.SUBJECT) {
                clauses.add(new Clause(from, name, About.OTHER, false));
                from = name;
            }
            Passage passage = passage(from, span.end());
            boolean bare = passage.words().stream().allMatch(Word::capitalised)
                    && passage.folded().text().chars().noneMatch(Character::isDigit);
            About own;
            if (isNamed(from, span.end())) {
                own = noteSubject(passage);
            } else if (bare && !ClauseWords.hasKnownName(passage) && describesSubject(clauses, span, end)) {
                own = About.NOBODY;
            } else {
                boolean other = ClauseWords.nameStartsAt(passage, 0)
                        || (span.opensSentence() && namesAfterLabel(passage))
                        || (ClauseWords.mayOpenWithName(passage) && finderSeesName(from, start, end));
                own = about(passage, other, subjectSpeaks);
            }
            if (own != About.NOBODY) {
                adoptOpening(clauses, sentence, own);
                sentence = clauses.size() + 1;
                current = own;
            }
            boolean telling = own == About.WRITER || (own == About.OTHER && !bare);
            clauses.add(new Clause(from, span.end(), current, telling));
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

    private About about(Passage passage, boolean other, boolean subjectSpeaks) {
        String words = passage.folded().text();
        Pattern pronoun = ClauseWords.SHE.matcher(words).find()
                ? ClauseWords.SHE
                : ClauseWords.HE.matcher(words).find() ? ClauseWords.HE : null;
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
        boolean ofWriter = ClauseWords.SELF.matcher(words).find()
                || ClauseWords.OPENS_WITH_MY.matcher(words).lookingAt();
        if (pronoun != null
                || !ofWriter
                || ClauseWords.HEARSAY.matcher(words).find()
                || (lastNamed == About.SUBJECT
                        && ClauseWords.REFERS_BACK.matcher(words).lookingAt())) {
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

    /**
     * Whether the name finder sees a person at the start of the clause. It is slow, so it reads only the lines near the
     * subject's name, which are those that could be taken for theirs.
     */
    private boolean finderSeesName(int start, int lineStart, int lineEnd) {
        int before = named.previousSetBit(start);
        int after = named.nextSetBit(start);
        if ((before < 0 || start - before > NEAR) && (after < 0 || after - start > NEAR)) {
            return false;
        }
        if (start >= readUntil) {
            int from = Math.max(lineStart, start - NEAR);
            readUntil = Math.min(lineEnd, start + NEAR);
            PiiFinder.find(text.substring(from, readUntil), Set.of(PiiType.PERSON))
                    .forEach(name -> nameStarts.set(from + name.start()));
        }
        return nameStarts.get(start);
    }

    /** In "Anna Berg, Senior Controller, is ill" and "Anna Berg has gout, Morbus Crohn", no second person is listed. */
    private boolean describesSubject(List<Clause> clauses, Span span, int lineEnd) {
        if (span.opensSentence() || clauses.isEmpty()) {
            return false;
        }
        Clause before = clauses.get(clauses.size() - 1);
        if (before.about != About.SUBJECT) {
            return false;
        }
        boolean predicateFollows =
                PREDICATE.matcher(text).region(span.end(), lineEnd).lookingAt();
        int name = named.previousSetBit(before.end - 1);
        return predicateFollows
                || !passage(Math.max(before.start, name + 1), before.end).words().stream()
                        .allMatch(Word::capitalised);
    }

    private boolean isNamed(int start, int end) {
        return !named.get(start, end).isEmpty();
    }

    private Passage passage(int start, int end) {
        return new Passage(Folded.of(text.substring(start, end)));
    }
}
