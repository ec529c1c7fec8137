package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.corrections.Clauses;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.recall.Excerpt;
import dev.memwarden.engine.text.OwnWords;
import dev.memwarden.engine.text.Sentences;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses what a new session is told of its project: what was being done, what is open, and what was decided. */
final class SessionDigest {
    private static final int LONGEST_QUOTE = 280;
    private static final int READ_OF_A_TURN = 4000;
    private static final int MOST_OPEN = 6;
    private static final int MOST_DECISIONS = 24;
    private static final int SESSIONS_FOR_ANSWERS = 3;

    private static final Pattern OPEN = words(
            "to-?do(?! (?:app|list))|still (?:needs?|ha(?:s|ve) to|to (?:do|be)|open|missing|fail\\w*|broken|pending|outstanding)|not (?:yet|done|finished)"
                    + "|(?:haven't|hasn't|didn't) (?:yet |been )?(?:\\w+ed|get to|finish|written|done)|remain(?:s|ing)|left to do|what's left|is left|next (?:steps?|up|time|session|we|i)|^\\W*next\\b"
                    + "|tomorrow|follow.?up|open (?:question|item|issue|point)s?|unresolved|undecided|blocked (?:on|by)|waiting (?:on|for)|outstanding|unfinished|pending"
                    + "|come back to|pick (?:it |this |that )?up|remind me|don't forget|(?:we|i) (?:also )?(?:need|have) to|for later|half.?(?:way|done)|yet to|\\[ ]");
    private static final Pattern DONE = words(
            "done|finished|completed?|fixed|resolved|implemented|added|wrote|written|merged|shipped|landed|closed"
                    + "|pass(?:es|ing)?|works now|no longer needed|sorted|updated|removed|migrated|dropped|never mind|\\[x]");
    private static final Pattern DECIDED = words(
            "decid(?:ed|e)|decision|agreed|settled on|chose|chosen|(?:go|going|went|stick(?:ing)?) with|opted"
                    + "|let's (?:use|keep|stick|not)|we(?:'ll| will| won't| don't| do not)? (?:use|keep|store|deploy|follow|target|support)|from now on|going forward"
                    + "|always|never|must|convention|policy|rule|^\\W*(?:please )?(?:use|don't|do not|keep|avoid|prefer)");
    private static final Pattern ANNOUNCED = words("decided|decision|we agreed|settled on|chose|went with|opted");
    private static final Pattern LIST_ITEM = Pattern.compile("(?:[-*•]|\\d+[.)]) .*");
    private static final Pattern TASK = Pattern.compile(
            "\"content\":\"((?:[^\"\\\\]|\\\\.){1,200}+)\",(?:\"activeForm\":\"[^\"]*+\",)?\"status\":\"(?:pending|in_progress)\"");
    private static final Set<String> OF_PROGRESS = Terms.distinct(
            "todo still need open missing pending outstanding yet done finish remain left next step time session tomorrow follow"
                    + " item later forget come back pick up haven hasn didn not write add fix");

    private record Sentence(Memory memory, String text, boolean listedAsOpen) {}

    private final List<Memory> latestFirst;
    private final List<String> sessions;
    private final List<Sentence> sentences = new ArrayList<>();

    private SessionDigest(List<Memory> latestFirst) {
        this.latestFirst = latestFirst;
        sessions = latestFirst.stream()
                .filter(memory -> memory.kind().equals(Kinds.TURN))
                .map(memory -> memory.scope().session())
                .distinct()
                .limit(SESSIONS_FOR_ANSWERS)
                .toList();
        latestFirst.stream()
                .filter(memory -> isTyped(memory)
                        || memory.kind().equals(Kinds.NOTE)
                        || (memory.kind().equals(Kinds.TURN)
                                && sessions.contains(memory.scope().session())))
                .forEach(this::read);
    }

    /** The most needed first, since a budget cuts from the end. */
    static List<Excerpt> of(List<Memory> latestFirst) {
        SessionDigest digest = new SessionDigest(latestFirst);
        List<Excerpt> open = digest.open();
        List<Excerpt> decided = digest.decided(open);
        List<Excerpt> doing = digest.doing().stream()
                .filter(quote -> Stream.concat(open.stream(), decided.stream())
                        .noneMatch(other -> other.text().equals(quote.text())))
                .toList();
        return Stream.of(doing, open, decided).flatMap(List::stream).toList();
    }

    private void read(Memory memory) {
        String text = Texts.head(memory.text(), READ_OF_A_TURN);
        boolean underHeading = false;
        boolean fenced = false;
        for (String line : (isTyped(memory) ? OwnWords.of(text, memory.speaker()) : text)
                .lines()
                .map(String::strip)
                .toList()) {
            fenced ^= line.startsWith("```");
            if (fenced || line.isEmpty()) {
                continue;
            }
            if (LIST_ITEM.matcher(line).matches()) {
                sentences.add(new Sentence(memory, line, underHeading));
            } else {
                boolean heading = line.matches("#.*|.*:\\**|\\*\\*.*\\*\\*");
                List<String> parts = Sentences.split(line);
                underHeading =
                        heading && OPEN.matcher(parts.get(parts.size() - 1)).find();
                parts.subList(0, parts.size() - (heading ? 1 : 0))
                        .forEach(part -> sentences.add(new Sentence(memory, part, false)));
            }
        }
    }

    /** How the last session began and ended, and its summary if a host's model wrote one. */
    private List<Excerpt> doing() {
        List<Memory> last = latestFirst.stream()
                .filter(memory ->
                        !sessions.isEmpty() && memory.scope().session().equals(sessions.get(0)))
                .toList();
        List<Memory> asked = last.stream()
                .filter(memory -> isTyped(memory)
                        && topic(Texts.head(memory.text(), LONGEST_QUOTE)).size() > 1)
                .toList();
        Stream<Memory> requests = asked.isEmpty() ? Stream.of() : Stream.of(asked.get(asked.size() - 1), asked.get(0));
        Stream<Memory> answer = last.stream()
                .filter(memory -> memory.kind().equals(Kinds.TURN)
                        && !isTyped(memory)
                        && topic(Texts.head(memory.text(), LONGEST_QUOTE)).size() > 1)
                .limit(1);
        Stream<Excerpt> summary = last.stream()
                .filter(memory -> memory.kind().equals(Kinds.SUMMARY))
                .limit(1)
                .map(memory -> new Excerpt(memory, Texts.head(memory.text(), 3 * LONGEST_QUOTE), "last session"));
        return Stream.concat(
                        summary,
                        Stream.concat(requests, answer)
                                .distinct()
                                .map(memory -> new Excerpt(memory, opening(memory.text()), "last session")))
                .toList();
    }

    private List<Excerpt> open() {
        Stream<Sentence> tasks = latestFirst.stream()
                .filter(memory -> memory.kind().equals(Kinds.TOOL_CALL))
                .limit(1)
                .flatMap(list ->
                        TASK.matcher(list.text()).results().map(task -> new Sentence(list, task.group(1), true)));
        List<Excerpt> open = new ArrayList<>();
        for (Sentence sentence : Stream.concat(tasks, sentences.stream()).toList()) {
            if (open.size() < MOST_OPEN
                    && isOpen(sentence)
                    && !isClosed(sentence)
                    && open.stream().noneMatch(other -> isAbout(other.text(), sentence.text))) {
                open.add(new Excerpt(sentence.memory, sentence.text, "open"));
            }
        }
        return open;
    }

    private boolean isClosed(Sentence task) {
        return sentences.stream()
                .takeWhile(later -> !later.memory.equals(task.memory))
                .filter(later -> later.memory.time().compareTo(task.memory.time()) >= 0)
                .flatMap(later -> isOpen(later)
                        ? Stream.of(later.text.split(";|, but ", 0))
                                .filter(part -> !later.listedAsOpen
                                        && !OPEN.matcher(part).find())
                        : Stream.of(later.text))
                .anyMatch(later -> DONE.matcher(later).find() && !later.endsWith("?") && isAbout(later, task.text));
    }

    /** What was called a decision comes before what only gives a value. */
    private List<Excerpt> decided(List<Excerpt> open) {
        List<Sentence> called = new ArrayList<>();
        List<Sentence> given = new ArrayList<>();
        Set<String> said = open.stream().map(Excerpt::text).collect(Collectors.toCollection(HashSet::new));
        for (Sentence sentence : sentences) {
            if (called.size() == MOST_DECISIONS) {
                break;
            }
            boolean note = sentence.memory.kind().equals(Kinds.NOTE);
            boolean firstHand = note || isTyped(sentence.memory);
            boolean decides = note
                    || (firstHand ? DECIDED : ANNOUNCED).matcher(sentence.text).find();
            if (sentence.text.length() > LONGEST_QUOTE
                    || isOpen(sentence)
                    || !(decides || (firstHand && given.size() < MOST_DECISIONS))
                    || !said.add(sentence.text)) {
                continue;
            }
            List<Clause> stated = Clauses.of(sentence.text).stream()
                    .filter(clause -> clause.isStated() && !clause.isEmpty())
                    .toList();
            if (decides && !stated.isEmpty()) {
                called.add(sentence);
            } else if (stated.stream()
                    .anyMatch(clause -> clause.givesAValue() && (clause.announcesChange() || !clause.isRequest()))) {
                given.add(sentence);
            }
        }
        return Stream.concat(called.stream(), given.stream())
                .limit(MOST_DECISIONS)
                .map(sentence -> new Excerpt(sentence.memory, sentence.text, "decided"))
                .toList();
    }

    private static boolean isOpen(Sentence sentence) {
        return sentence.text.length() <= LONGEST_QUOTE
                && (sentence.listedAsOpen
                        || (OPEN.matcher(sentence.text).find()
                                && !sentence.text.matches("(?i)\\W*(?:no|nothing|see you)\\b.*")))
                && !topic(sentence.text).isEmpty();
    }

    /** Whether a text names most of what a task does. */
    private static boolean isAbout(String text, String task) {
        Set<String> wanted = topic(task);
        long named = topic(text).stream().filter(wanted::contains).count();
        return named * 3 >= wanted.size() * 2L;
    }

    private static Set<String> topic(String text) {
        return Terms.of(text).stream()
                .filter(term ->
                        !WordClasses.FUNCTION.contains(term.word()) && !WordClasses.FILLER.contains(term.word()))
                .map(Terms.Term::text)
                .filter(term -> !OF_PROGRESS.contains(term))
                .collect(Collectors.toSet());
    }

    /** Whole sentences from the start, up to the first that tells of something open. */
    private static String opening(String text) {
        int end = 0;
        for (String sentence : Sentences.split(Texts.head(text, READ_OF_A_TURN))) {
            int next = text.indexOf(sentence, end) + sentence.length();
            if (end > 0 && (next > LONGEST_QUOTE || OPEN.matcher(sentence).find())) {
                break;
            }
            end = next;
        }
        return Texts.head(text.substring(0, end), LONGEST_QUOTE).strip();
    }

    private static boolean isTyped(Memory memory) {
        return memory.kind().equals(Kinds.TURN) && memory.origin() == Origin.USER;
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?<!\\p{L})(?:" + alternatives + ")(?!\\p{L})", Pattern.CASE_INSENSITIVE);
    }
}
