package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.subject.Clauses.About;
import dev.memwarden.engine.personal.subject.Clauses.Clause;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a text that is the subject's: their section, row or item, the lines under their name, and the clauses
 * about them.
 *
 * @param cuts in order and apart. One that covers whole lines includes their line ends
 * @param leavesOthers whether the rest says something of another person, or is other rows or items
 * @param leavesWriter whether the writer, who is not the subject, says something of themselves in the rest
 */
public record Portion(List<Mention> cuts, boolean leavesOthers, boolean leavesWriter) {
    private static final Set<Clue> NAMES = EnumSet.of(
            Clue.FULL_NAME,
            Clue.INITIAL_AND_SURNAME,
            Clue.SURNAME,
            Clue.SHORT_FORM,
            Clue.NICKNAME,
            Clue.GIVEN_NAME,
            Clue.NEAR_SPELLING,
            Clue.DESCRIPTION,
            Clue.PRONOUN);
    private static final Pattern FIELD = Pattern.compile("([^:=]{1,40})[:=]\\**(?: |$)");
    private static final Pattern ASIDE = Pattern.compile("\\([^()]*\\)|(?:[,:|–—]| -) .*");
    private static final Pattern ABOUT =
            Pattern.compile("\\b(?:about|notes?|on|profile|file|record|re|for|of|uber|zu|sur|sobre)\\b");
    private static final Pattern MEMORY_TAG = Pattern.compile("(?:<|&lt;)(?:(memory )|/memory(?:>|&gt;)\\R?)");
    private static final int CUE_REACH = 40;

    /** For a note, whose lines stand each for itself. */
    public static Portion of(String text, List<Mention> mentions) {
        return NumberedLines.read(text, mentions, (bare, moved) -> new Reader(bare, moved, false).read());
    }

    /** For a message, which is taken to be about the subject wherever it is not plainly about someone else. */
    public static Portion ofMessage(String text, List<Mention> mentions) {
        return NumberedLines.read(text, mentions, (bare, moved) -> new Reader(bare, moved, true).read());
    }

    /** Whether a heading makes all that stands under it the subject's, as their name does and "Lunch with" does not. */
    public static boolean isTheirHeading(String heading, List<Mention> mentions) {
        String rest = SubjectMatcher.fold(Mention.redact(heading, mentions));
        String outside = ASIDE.matcher(
                        rest.substring(rest.indexOf(':') < rest.indexOf(Mention.REDACTED) ? rest.indexOf(':') + 1 : 0))
                .replaceAll("");
        List<Word> words = Word.split(
                Folded.of(ABOUT.matcher(outside.replace(Mention.REDACTED, " ")).replaceAll("")));
        return outside.contains(Mention.REDACTED)
                && words.stream()
                        .allMatch(word -> Name.isTitle(word.plain())
                                || ClauseWords.NAME_LABEL.matcher(word.plain()).matches());
    }

    /** Whether the text is about another person from its first words, or is a table that names people. */
    public static boolean isSomeoneElses(String text) {
        Passage passage = new Passage(Folded.of(text));
        return text.startsWith("|") ? ClauseWords.namesSomeone(passage) : ClauseWords.nameStartsAt(passage, 0);
    }

    /** The text without these cuts, which may overlap. Whole lines vanish, and any other cut leaves a mark. */
    public static String cut(String text, List<Mention> cuts) {
        BitSet gone = new BitSet();
        cuts.forEach(cut -> gone.set(cut.start(), cut.end()));
        BitSet lines = new BitSet();
        cuts.stream()
                .filter(cut -> startsLine(text, cut.start())
                        && (startsLine(text, cut.end()) || (cut.end() == text.length() && cut.start() > 0)))
                .forEach(cut -> lines.set(cut.start(), cut.end()));
        StringBuilder rest = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            if (!gone.get(at)) {
                rest.append(text.charAt(at));
            } else if (!lines.get(at) && (at == 0 || !gone.get(at - 1) || lines.get(at - 1))) {
                rest.append(Mention.REDACTED);
            }
        }
        boolean lostItsEnd = !text.isEmpty() && lines.get(text.length() - 1) && !startsLine(text, text.length());
        return lostItsEnd ? rest.toString().stripTrailing() : rest.toString();
    }

    public String rest(String text) {
        return cut(text, cuts);
    }

    public boolean covers(int index) {
        return cuts.stream().anyMatch(cut -> cut.start() <= index && index < cut.end());
    }

    private static boolean startsLine(String text, int index) {
        return index == 0 || text.charAt(index - 1) == '\n' || text.charAt(index - 1) == '\r';
    }

    /** One pass over the lines. */
    private static final class Reader {
        private final String text;
        private final List<Line> lines;
        private final boolean message;
        private final BitSet named = new BitSet();
        private final BitSet namedInRows = new BitSet();
        private final BitSet cut = new BitSet();
        private final BitSet wholeLines = new BitSet();
        private final Clauses clauses;
        private About last = About.NOBODY;
        private int othersIndent = -1;
        private boolean others;
        private boolean writer;
        private boolean itemCut;
        private boolean itemLeft;

        Reader(String text, List<Mention> mentions, boolean message) {
            this.text = text;
            this.message = message;
            lines = Line.split(text);
            // Beside a sure mention, a near spelling or half a name in another row is someone else's.
            boolean sure = mentions.stream().anyMatch(mention -> mention.clue().certain());
            for (Mention mention : mentions) {
                if (!sure || mention.clue().certain()) {
                    named.set(mention.start(), mention.end());
                    namedInRows.set(mention.start(), mention.end());
                } else if (!Belonging.isDoubtful(mention.clue())) {
                    named.set(mention.start(), mention.end());
                }
            }
            clauses = new Clauses(text, named, isWrittenBySomeoneElse(mentions));
        }

        Portion read() {
            if (named.isEmpty()) {
                return new Portion(List.of(), false, false);
            }
            if (JsonRecords.isJson(text)) {
                others = JsonRecords.cut(text, namedInRows, cut);
            } else {
                int at = 0;
                while (at < lines.size()) {
                    at = readFrom(at);
                }
                takeQuotedMemories();
            }
            return new Portion(cuts(), others || (!message && itemCut && itemLeft), writer);
        }

        /** A host's transcript keeps the context that we gave it, where a memory may name them on one line of several. */
        private void takeQuotedMemories() {
            int start = -1;
            for (Matcher tag = MEMORY_TAG.matcher(text); tag.find(); ) {
                boolean opens = tag.group(1) != null;
                if (!opens && start >= 0 && !named.get(start, tag.end()).isEmpty()) {
                    wholeLines.set(start, tag.end());
                }
                start = opens ? tag.start() : -1;
            }
        }

        /** Reads a line with those that belong to it, and returns the index of the next. */
        private int readFrom(int at) {
            Line line = lines.get(at);
            TableRows table = TableRows.at(text, lines, at);
            if (table.size() > 0) {
                others |= table.cut(namedInRows, cut);
                return at + table.size();
            }
            if (line.blank()) {
                last = About.NOBODY;
                return at + 1;
            }
            boolean theirs = isNamed(line) && isTheirHeading(line.words(text), mentionsIn(line));
            if (line.level() > 0 && theirs) {
                int end = at + 1;
                while (end < lines.size()
                        && (lines.get(end).level() == 0 || lines.get(end).level() > line.level())) {
                    end++;
                }
                return take(at, end);
            }
            othersIndent = line.indent() > othersIndent ? othersIndent : -1;
            List<Clause> parts = clauses.of(line.body(), line.end(), inherited(at));
            last = parts.isEmpty() ? last : parts.get(parts.size() - 1).about();
            if (!parts.isEmpty()
                    && parts.stream().allMatch(part -> part.about() == About.SUBJECT)
                    && !sharesLabel(line, parts)) {
                itemCut |= line.bullet();
                return take(at, endOfWhatIsUnder(at, theirs));
            }
            itemLeft |= line.bullet();
            if (!parts.isEmpty() && parts.get(0).about() == About.OTHER) {
                others |= line.bullet() || (parts.get(0).start() == line.body() && lines.size() > 1);
                othersIndent = othersIndent < 0 ? line.indent() : othersIndent;
            }
            cutClauses(line, parts);
            return at + 1;
        }

        /** "Ola Berg: knows Anna Berg" stays Ola's line. */
        private boolean sharesLabel(Line line, List<Clause> parts) {
            Matcher field = FIELD.matcher(line.words(text));
            if (!field.lookingAt()
                    || !named.get(line.body(), line.body() + field.end()).isEmpty()
                    || !isSomeoneElses(field.group(1))) {
                return false;
            }
            parts.set(
                    0,
                    new Clause(
                            Math.min(line.body() + field.end(), parts.get(0).end()),
                            parts.get(0).end(),
                            About.SUBJECT,
                            false));
            others = true;
            return true;
        }

        private About inherited(int at) {
            Line line = lines.get(at);
            if (othersIndent >= 0) {
                return About.OTHER;
            }
            boolean wraps = at > 0
                    && !line.bullet()
                    && last != About.NOBODY
                    && Character.isLowerCase(text.charAt(line.body()))
                    && ".!?".indexOf(text.charAt(Math.max(0, lines.get(at - 1).end() - 1))) < 0
                    && !FIELD.matcher(line.words(text)).lookingAt();
            return wraps ? last : About.NOBODY;
        }

        private void cutClauses(Line line, List<Clause> parts) {
            boolean layout = line.level() > 0 || line.words(text).endsWith(":");
            int from = -1;
            for (Clause part : parts) {
                if (part.about() == About.SUBJECT || (message && !layout && part.about() == About.NOBODY)) {
                    from = from < 0 ? part.start() : from;
                    cut.set(from, part.end());
                } else {
                    from = -1;
                    others |= part.telling() && part.about() == About.OTHER;
                    writer |= part.telling() && part.about() == About.WRITER;
                }
            }
        }

        /** The indented lines and, under a bare name or a colon, the fields and bullets that follow. */
        private int endOfWhatIsUnder(int at, boolean heading) {
            Line line = lines.get(at);
            String words = line.words(text);
            Matcher field = FIELD.matcher(words);
            String label = field.lookingAt() ? field.group(1) : "";
            boolean record =
                    ClauseWords.NAME_LABEL.matcher(SubjectMatcher.fold(label)).matches();
            boolean opens = isNamed(line)
                    && (record || (!line.bullet() && (words.endsWith(":") || (heading && label.isEmpty()))));
            int end = at + 1;
            for (int next = end; next < lines.size(); next++) {
                Line below = lines.get(next);
                if (below.blank()) {
                    opens &= end == at + 1 && !record;
                    continue;
                }
                String own = below.words(text);
                boolean listed = opens
                        && below.level() == 0
                        && below.indent() == line.indent()
                        && (below.bullet() || FIELD.matcher(own).lookingAt() || own.matches("[=-]{3,}"))
                        && !(record && own.startsWith(label))
                        && !isSomeoneElses(own);
                if (below.indent() <= line.indent() && !listed) {
                    break;
                }
                end = next + 1;
            }
            return end;
        }

        private int take(int first, int end) {
            wholeLines.set(lines.get(first).start(), lines.get(end - 1).next());
            return end;
        }

        private List<Mention> cuts() {
            cut.andNot(wholeLines);
            List<Mention> cuts = new ArrayList<>(spans(wholeLines));
            cuts.addAll(spans(cut));
            cuts.sort(Comparator.comparingInt(Mention::start));
            return cuts;
        }

        private boolean isNamed(Line line) {
            return !named.get(line.body(), line.end()).isEmpty();
        }

        private List<Mention> mentionsIn(Line line) {
            return spans(named.get(line.body(), line.end()));
        }

        /** Only a text that names the subject in the third person, and quotes nobody, has an "I" that is not theirs. */
        private boolean isWrittenBySomeoneElse(List<Mention> mentions) {
            List<Mention> names = mentions.stream()
                    .filter(mention -> NAMES.contains(mention.clue()))
                    .toList();
            return !names.isEmpty()
                    && !ClauseWords.QUOTING.matcher(SubjectMatcher.fold(text)).find()
                    && names.stream().noneMatch(this::isOwnName);
        }

        /** An introduction, or a name that stands alone as a greeting or a signature does. */
        private boolean isOwnName(Mention name) {
            String before = SubjectMatcher.fold(text.substring(Math.max(0, name.start() - CUE_REACH), name.start()));
            String after = text.substring(name.end(), Math.min(text.length(), name.end() + CUE_REACH));
            return ClauseWords.INTRODUCTION.matcher(before).find()
                    || after.matches("(?s),? (?:here|hier|ici|aqu[ií])\\b.*")
                    || (before.matches("(?s)(?:.*(?:[.,!\\n–—]| -))?\\s*")
                            && after.matches("(?s)\\h*(?:[.!;\\r\\n].*|, (?:and )?(?:I|ich|je|my)\\b.*)?"));
        }

        private static List<Mention> spans(BitSet set) {
            List<Mention> spans = new ArrayList<>();
            for (int start = set.nextSetBit(0); start >= 0; start = set.nextSetBit(set.nextClearBit(start))) {
                spans.add(new Mention(start, set.nextClearBit(start), Clue.FULL_NAME));
            }
            return spans;
        }
    }
}
