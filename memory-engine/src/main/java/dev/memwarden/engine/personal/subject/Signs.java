package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.subject.ThirdParties.Voice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the clauses of one text in order, and finds the words in each that point at the subject or at someone else. */
final class Signs {
    /** Whom a word points at, and how. */
    enum Kind {
        SUBJECT_NAMED,
        /** Such as "I" in their own words. */
        SUBJECT,
        /** Such as "me": something is done to them. */
        SUBJECT_AS_OBJECT,
        OTHER_NAMED,
        /** Such as "he" or "my colleague". */
        OTHER,
        /** Such as "my boss", of whom only private matters count. */
        ROLE,
        /** The "I" of someone else's text. */
        WRITER;

        boolean isSubject() {
            return this == SUBJECT_NAMED || this == SUBJECT || this == SUBJECT_AS_OBJECT;
        }
    }

    record Sign(int start, int end, Kind kind) {}

    /** After "her", which is then no possessive. */
    private static final Pattern AFTER_OBJECT = Pattern.compile(
            "(?:\\W*$| (?:for|to|of|in|on|at|about|with|from|an?|the|that|as|and|twice|yesterday|today|last)\\b)");

    private final String text;
    private final People.Marks marks;
    private @Nullable Kind lastNamed;
    private @Nullable Boolean subjectIsShe;

    Signs(String text, People.Marks marks) {
        this.text = text;
        this.marks = marks;
    }

    /** In order and apart. */
    List<Sign> in(int start, int end, Voice voice) {
        List<Sign> all = new ArrayList<>();
        runs(marks.others(), start, end).forEach(run -> all.add(new Sign(run.start(), run.end(), Kind.OTHER_NAMED)));
        runs(marks.subject(), start, end).forEach(run -> all.add(new Sign(run.start(), run.end(), Kind.SUBJECT_NAMED)));
        Folded folded = Folded.of(text.substring(start, end));
        Function<Kind, Function<MatchResult, Sign>> as = kind -> hit -> {
            Mention place = folded.mention(hit.start(), hit.end(), Clue.PRONOUN);
            return new Sign(start + place.start(), start + place.end(), kind);
        };
        for (Cue cue : cues(voice)) {
            cue.words.matcher(folded.text()).results().map(as.apply(cue.kind)).forEach(all::add);
        }
        all.sort(Comparator.comparingInt(Sign::start));
        List<Sign> signs = new ArrayList<>();
        for (Sign sign : all) {
            boolean inIdentifier =
                    marks.identifiers().get(sign.start) || marks.secrets().get(sign.start);
            if (!inIdentifier && (signs.isEmpty() || sign.start >= signs.get(signs.size() - 1).end)) {
                signs.add(new Sign(sign.start, sign.end, resolved(sign, end, voice, signs)));
            }
        }
        return signs;
    }

    private record Cue(Pattern words, Kind kind) {}

    /** Where two start at one word, the first counts. */
    private static List<Cue> cues(Voice voice) {
        List<Cue> cues = new ArrayList<>(List.of(
                new Cue(PersonWords.THIRD_PERSON, Kind.OTHER),
                new Cue(PersonWords.IN_A_ROLE, Kind.ROLE),
                new Cue(PersonWords.HE_OR_SHE, Kind.OTHER)));
        if (voice == Voice.THEIRS || voice == Voice.ON_THEM) {
            cues.add(new Cue(PersonWords.FIRST_PERSON, Kind.SUBJECT));
            cues.add(new Cue(PersonWords.ME, Kind.SUBJECT_AS_OBJECT));
        }
        if (voice == Voice.TO_THEM || voice == Voice.ON_THEM) {
            cues.add(new Cue(PersonWords.SECOND_PERSON, Kind.SUBJECT));
            cues.add(new Cue(PersonWords.THE_USER, Kind.SUBJECT));
        }
        if (voice == Voice.FETCHED || voice == Voice.OTHERS) {
            cues.add(new Cue(ClauseWords.SELF, Kind.WRITER));
            cues.add(new Cue(ClauseWords.OPENS_WITH_MY, Kind.WRITER));
        }
        return cues;
    }

    /** "My sister" beside the subject's name, and "she" after it, are the subject. */
    private Kind resolved(Sign sign, int clauseEnd, Voice voice, List<Sign> earlier) {
        if (sign.kind == Kind.SUBJECT_NAMED || sign.kind == Kind.OTHER_NAMED) {
            lastNamed = sign.kind;
            return sign.kind;
        }
        if (sign.kind != Kind.OTHER && sign.kind != Kind.ROLE) {
            return sign.kind;
        }
        String word = SubjectMatcher.fold(text.substring(sign.start, sign.end));
        if (!PersonWords.HE_OR_SHE.matcher(word).matches()) {
            boolean apposition = voice != Voice.THEIRS
                    && (marks.subject().get(sign.end + 1) || marks.subject().get(sign.end + 2));
            lastNamed = apposition || sign.kind == Kind.ROLE ? lastNamed : Kind.OTHER_NAMED;
            return apposition ? Kind.SUBJECT : sign.kind;
        }
        boolean she = ClauseWords.SHE.matcher(word).find();
        if (voice == Voice.THEIRS || voice == Voice.TO_THEM || (subjectIsShe != null && subjectIsShe != she)) {
            return Kind.OTHER;
        }
        if (lastNamed == Kind.SUBJECT_NAMED) {
            subjectIsShe = she;
            return Kind.SUBJECT;
        }
        boolean object = word.equals("him")
                || (word.equals("her")
                        && AFTER_OBJECT
                                .matcher(text)
                                .region(sign.end, clauseEnd)
                                .lookingAt());
        boolean actedOn = earlier.size() == 1
                && earlier.get(0).kind == Kind.OTHER_NAMED
                && marks.subject().previousSetBit(sign.start) >= 0;
        return object && actedOn ? Kind.SUBJECT_AS_OBJECT : Kind.OTHER;
    }

    /** The marked stretches between those places. */
    static List<ThirdParties.Cut> runs(BitSet marked, int start, int end) {
        BitSet part = marked.get(start, end);
        List<ThirdParties.Cut> runs = new ArrayList<>();
        for (int at = part.nextSetBit(0); at >= 0; at = part.nextSetBit(part.nextClearBit(at))) {
            runs.add(new ThirdParties.Cut(start + at, start + part.nextClearBit(at)));
        }
        return runs;
    }
}
