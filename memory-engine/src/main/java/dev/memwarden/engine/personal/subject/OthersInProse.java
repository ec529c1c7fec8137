package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.subject.ClauseBreaks.Span;
import dev.memwarden.engine.personal.subject.Signs.Kind;
import dev.memwarden.engine.personal.subject.Signs.Sign;
import dev.memwarden.engine.personal.subject.ThirdParties.Cut;
import dev.memwarden.engine.personal.subject.ThirdParties.Topic;
import dev.memwarden.engine.personal.subject.ThirdParties.Voice;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks what is not the subject's in prose, lists and tables. A clause belongs to the person whom it points at, and one that
 * points at nobody goes on about the person before.
 */
final class OthersInProse {
    /** A line that others stand under, and whom it ended on. */
    private record Parent(int depth, Topic topic) {}

    /** Below every level of heading. */
    private static final int PLAIN_LINE = 7;

    private static final int OWNER_REACH = 300;
    private static final int LONGEST_DEED = 3;
    private static final Pattern ABOUT_SELF = Pattern.compile(
            "\\b(?:i(?: also| myself)?(?:'m| am| have| was| take| earn| live| suffer)|you(?:'re| are| have| were| take| earn| live)|ich (?:selbst |selber |auch )?(?:bin|habe|nehme|verdiene|wohne|leide)|je suis|j'ai d[ue]|yo (?:tengo|soy)|ik (?:ben|heb)|user)\\b|^(?:my|meine?|your) ");

    private final String text;
    private final People.Marks marks;
    private final Set<String> ownIdentifiers;
    private final BitSet gone;
    private final BitSet names = new BitSet();
    private final Signs signs;
    private final Voice voice;
    private int pastedFrom = Integer.MAX_VALUE;
    private boolean afterOthersTurn;
    private Topic topic = Topic.NOBODY;

    OthersInProse(String text, People.Marks marks, Voice voice, Set<String> ownIdentifiers, BitSet gone) {
        this.text = text;
        this.marks = marks;
        this.voice = voice;
        this.ownIdentifiers = ownIdentifiers;
        this.gone = gone;
        signs = new Signs(text, marks);
    }

    /** Returns whom the next turn may go on about. */
    Topic read(Topic before) {
        List.of(marks.subject(), marks.others(), marks.identifiers()).forEach(names::or);
        pastedFrom = voice == Voice.THEIRS ? startOfPasted() : pastedFrom;
        afterOthersTurn = before == Topic.SOMEONE_ELSE;
        // An agent answers on the topic, while the subject may have turned to something new.
        topic = voice == Voice.OTHERS || (afterOthersTurn && voice == Voice.THEIRS) ? Topic.NOBODY : before;
        List<Line> lines = Line.split(text);
        Deque<Parent> parents = new ArrayDeque<>(List.of(new Parent(0, topic)));
        for (int at = 0; at < lines.size(); ) {
            TableRows table = TableRows.at(text, lines, at);
            if (table.size() > 0) {
                readTable(table, lines.subList(at, at + table.size()));
            } else if (!lines.get(at).blank()) {
                readLine(lines.get(at), parents);
            }
            at += Math.max(1, table.size());
        }
        if (topic == Topic.SUBJECT && !(voice == Voice.TO_THEM && text.contains("?"))) {
            return Topic.NOBODY;
        }
        return topic == Topic.NOBODY && !gone.isEmpty() ? Topic.SOMEONE_ELSE : topic;
    }

    /** One value of a record. */
    void readValue(int start, int end) {
        readClauses(start, end);
    }

    private void readLine(Line line, Deque<Parent> parents) {
        int depth = line.level() > 0 ? line.level() : PLAIN_LINE + line.indent() + (line.bullet() ? 1 : 0);
        Topic sibling = null;
        while (parents.element().depth >= depth) {
            sibling = parents.pop().topic;
        }
        // Paragraphs go on from one another. In someone else's text, only a list or a field goes on about the subject.
        boolean goesOn = sibling != null
                && line.level() == 0
                && !line.bullet()
                && (voice != Voice.OTHERS
                        || sibling != Topic.SUBJECT
                        || line.words(text).matches("[^:]{1,30}: .*"));
        topic = goesOn && sibling != null ? sibling : parents.element().topic;
        readClauses(line.body(), line.end());
        boolean passing = line.level() > 0
                && topic == Topic.SUBJECT
                && voice == Voice.OTHERS
                && parents.element().topic != Topic.SUBJECT
                && !Portion.isTheirHeading(line.words(text), mentionsIn(line));
        parents.push(new Parent(depth, passing ? Topic.NOBODY : topic));
    }

    private void readClauses(int start, int end) {
        int sentence = start;
        boolean owned = false;
        for (Span clause : ClauseBreaks.split(text, start, end, names)) {
            if (clause.opensSentence()) {
                sentence = clause.start();
                owned = false;
            }
            boolean pasted = clause.end() > pastedFrom;
            List<Sign> found = signs.in(clause.start(), clause.end(), pasted ? Voice.OTHERS : voice).stream()
                    .filter(sign -> sign.kind() != Kind.ROLE || isPrivateToRole(clause))
                    .toList();
            if (found.isEmpty()) {
                boolean goesOn = afterOthersTurn
                        && topic == Topic.NOBODY
                        && (isTelling(clause.start(), clause.end())
                                || has(PersonWords.GOING_ON, clause.start(), clause.end()));
                topic = goesOn ? Topic.SOMEONE_ELSE : topic;
                if (topic == Topic.SOMEONE_ELSE || (topic == Topic.NOBODY && (pasted || voice == Voice.OTHERS))) {
                    gone.set(clause.start(), clause.end());
                }
            } else {
                if (!owned && !found.get(0).kind().isSubject() && isTelling(sentence, clause.start())) {
                    gone.set(sentence, clause.start());
                }
                owned = true;
                share(clause, found);
            }
            maskIdentifiers(Math.max(sentence, clause.start() - OWNER_REACH), clause, owned);
        }
    }

    /** Each stretch of the clause goes with the sign that opens it. */
    private void share(Span clause, List<Sign> found) {
        if (topic == Topic.SOMEONE_ELSE
                && found.stream().allMatch(sign -> sign.kind().isSubject() && sign.kind() != Kind.SUBJECT_NAMED)
                && speaksOfOther(clause)) {
            gone.set(clause.start(), clause.end());
            return;
        }
        int from = clause.start();
        boolean afterOther = false;
        for (int at = 0; at < found.size(); at++) {
            Sign sign = found.get(at);
            Sign next = at + 1 < found.size() ? found.get(at + 1) : null;
            int until = next == null ? clause.end() : next.start();
            boolean theirs = sign.kind().isSubject();
            if (theirs && isTelling(sign.end(), until) && sign.kind() != Kind.SUBJECT_NAMED) {
                // "Ola sent me the test result", and "I need the test result of Ola".
                boolean ofNext = next != null && !next.kind().isSubject();
                theirs = !(ofNext
                                && (PersonWords.OF
                                                .matcher(People.before(text, until))
                                                .find()
                                        || !isAboutSelf(sign.start(), until)))
                        && !(afterOther
                                && !text.startsWith(" for ", sign.end())
                                && !isAboutSelf(sign.start(), until)
                                && !has(PersonWords.CARER, clause.start(), until));
            }
            if (!theirs) {
                boolean deed = next != null && next.kind().isSubject() && isDeed(from, sign, until);
                gone.set(deed ? sign.start() : from, deed ? sign.end() : trimmed(from, until));
                if (deed && sign.kind() == Kind.WRITER) {
                    gone.clear(sign.start(), sign.end());
                }
                afterOther = true;
            }
            topic = theirs ? Topic.SUBJECT : Topic.SOMEONE_ELSE;
            from = until;
        }
        if (afterOther && found.get(found.size() - 1).kind() == Kind.SUBJECT_AS_OBJECT) {
            topic = Topic.SOMEONE_ELSE;
        }
    }

    /** "I think it is gout", and "you should keep the diagnosis quiet", after words about someone else. */
    private boolean speaksOfOther(Span clause) {
        return has(ClauseWords.HEARSAY, clause.start(), clause.end())
                || (isTelling(clause.start(), clause.end()) && !isAboutSelf(clause.start(), clause.end()));
    }

    private boolean isAboutSelf(int start, int end) {
        return has(ABOUT_SELF, start, end);
    }

    /** A few plain words, such as "reported", between another person and the subject. */
    private boolean isDeed(int from, Sign doer, int until) {
        return !isTelling(from, doer.start())
                && !isTelling(doer.end(), until)
                && text.substring(doer.end(), until).strip().split("\\s+").length <= LONGEST_DEED;
    }

    private boolean isPrivateToRole(Span clause) {
        return !marks.identifiers().get(clause.start(), clause.end()).isEmpty()
                || (isPrivate(clause.start(), clause.end())
                        && !has(PersonWords.ME, clause.start(), clause.end())
                        && !has(PersonWords.CARER, clause.start(), clause.end()));
    }

    /** Whether the words would tell something of a person, whoever that is. */
    private boolean isTelling(int start, int end) {
        return isPrivate(start, end)
                || !marks.identifiers().get(start, end).isEmpty()
                || text.substring(start, end).chars().filter(Character::isDigit).count() > 2;
    }

    private boolean isPrivate(int start, int end) {
        return !marks.special().get(start, end).isEmpty() || has(PersonWords.PRIVATE, start, end);
    }

    /** An address or a number stays only if something shows that it is the subject's. */
    private void maskIdentifiers(int sentence, Span clause, boolean owned) {
        for (Cut run : Signs.runs(marks.identifiers(), clause.start(), clause.end())) {
            String value = SubjectMatcher.fold(text.substring(run.start(), run.end()));
            boolean shown = topic == Topic.SUBJECT
                    && !gone.get(run.start())
                    && (!owned
                            || has(PersonWords.OWNING, sentence, run.start())
                            || !marks.subject().get(sentence, run.start()).isEmpty())
                    && (owned
                            || text.substring(sentence, run.start())
                                    .matches("(?s)[^.]{0,30}[:=]\\W*|\\S{0,9}(?: \\S{1,6})? ?"));
            if (shown) {
                ownIdentifiers.add(value);
            } else if (!ownIdentifiers.contains(value)) {
                gone.set(run.start(), run.end());
            }
        }
    }

    /** A table that has people in it keeps only its titles and what is the subject's. */
    private void readTable(TableRows table, List<Line> rows) {
        int start = rows.get(0).start();
        int end = rows.get(rows.size() - 1).end();
        boolean titled = names.get(start, rows.get(0).end()).isEmpty()
                && (table.isHeaded() || !isTelling(start, rows.get(0).end()));
        int body = rows.get(table.isHeaded() ? 1 : 0).next();
        boolean personal = !names.get(start, end).isEmpty()
                || isPrivate(start, end)
                || has(PersonWords.PERSONAL_FIELD, start, end);
        if (!personal && topic != Topic.SOMEONE_ELSE && voice != Voice.OTHERS) {
            return;
        }
        BitSet theirs = new BitSet();
        table.cut(marks.subject(), theirs);
        BitSet rest = new BitSet();
        rest.set(titled && !theirs.isEmpty() ? body : start, Math.max(end, body));
        rest.andNot(theirs);
        gone.or(rest);
        for (Cut name : Signs.runs(marks.others(), start, end)) {
            int cellEnd = name.end();
            while (cellEnd < end && "|\t;\n".indexOf(text.charAt(cellEnd)) < 0) {
                cellEnd++;
            }
            gone.set(name.start(), cellEnd);
        }
        topic = Topic.SOMEONE_ELSE;
    }

    /** Where someone else's words begin in the subject's message: after "wrote:", or at the start if another signs it. */
    private int startOfPasted() {
        if (Signs.runs(marks.others(), 0, text.length()).stream()
                .anyMatch(name -> PersonWords.SIGN_OFF
                        .matcher(People.before(text, name.start()))
                        .find())) {
            return 0;
        }
        Folded folded = Folded.of(text);
        Matcher cue = PersonWords.PASTED.matcher(folded.text());
        return cue.find() ? folded.mention(cue.start(), cue.end(), Clue.PRONOUN).end() : Integer.MAX_VALUE;
    }

    private List<Mention> mentionsIn(Line line) {
        return Signs.runs(marks.subject(), line.body(), line.end()).stream()
                .map(run -> new Mention(run.start() - line.body(), run.end() - line.body(), Clue.FULL_NAME))
                .toList();
    }

    private int trimmed(int start, int end) {
        return start + text.substring(start, end).stripTrailing().length();
    }

    private boolean has(Pattern words, int start, int end) {
        return words.matcher(SubjectMatcher.fold(text.substring(start, end))).find();
    }
}
