package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import dev.memwarden.engine.text.Folding;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A word of a clause that names a subject or a value.
 *
 * @param term what it is compared by: a stem, one of several synonyms, or a number
 * @param kind the sort of value that it can be, such as {@link #NUMBER} or "#database"; empty for a plain word
 * @param phrase the same for words that stand side by side, as in "idle timeout"
 * @param after the preposition or verb that its phrase follows; empty at the start of the clause
 * @param leading whether it stands before the clause's verb
 * @param former whether the clause gives it as what no longer holds
 */
record Word(
        String written,
        String term,
        String kind,
        int phrase,
        String after,
        boolean leading,
        boolean possessive,
        boolean former) {
    static final String NUMBER = "number";
    /** A number before what it counts. */
    static final String COUNT = "count";
    /** A number after a name. */
    static final String VERSION = "version";

    static final String NAME = "name";
    /** A path, an address or an identifier. */
    static final String CODE = "code";
    /** A word in lower case that no dictionary has, which may be a name or just jargon. */
    static final String RARE = "rare";

    static final String STATUS = "#status";

    private static final Set<String> AMOUNTS =
            Set.of(NUMBER, COUNT, VERSION, "duration", "size", "money", "percent", "clock");
    private static final Set<String> DAYS = Set.of("#weekday", "#month", "date");
    private static final Set<String> UNLISTED = Set.of(NAME, CODE, RARE);
    private static final Set<String> PLACING = Set.of("for", "in", "on", "of", "at", "when");

    private static final List<Set<String>> ALIKE = List.of(
            Set.of("by", "with", "via", "through", "use", "uses", "using"),
            Set.of("in", "on", "at"),
            Set.of("is", "are", "be", "as"));
    private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\d]+");

    /** The same term, or a word and its short form, such as "retro" and "retrospective". */
    static boolean areOne(String term, String other) {
        String shorter = term.length() < other.length() ? term : other;
        String longer = term.length() < other.length() ? other : term;
        return term.equals(other)
                || (shorter.length() >= 5
                        && longer.startsWith(shorter)
                        && longer.chars().allMatch(Character::isLetter)
                        && Vocabulary.kind(longer, longer) == null);
    }

    boolean isValue() {
        return !kind.isEmpty();
    }

    boolean isAmount() {
        return AMOUNTS.contains(kind) || kind.equals("#clock");
    }

    boolean isAmountOrDay() {
        return isAmount() || DAYS.contains(kind);
    }

    /** Whether the vocabulary knows what else could stand in its place. */
    boolean isListed() {
        return kind.startsWith("#") && !isAmountOrDay();
    }

    boolean isATool() {
        return (isValue() && Vocabulary.isTool(Folding.fold(written)))
                || (isListed() && isDistinctive() && !is(kind, "#tongue|#shade|#branch|#indent"));
    }

    boolean isVague() {
        return Vocabulary.isVague(term);
    }

    /** Whether its place makes it say which thing is meant, and not what is said of it. */
    boolean qualifies() {
        return leading || possessive || PLACING.contains(after);
    }

    /** Whether one could be the other's successor. */
    boolean rivals(Word other) {
        if (!isValue() || !other.isValue() || term.equals(other.term)) {
            return false;
        }
        if (isAmountOrDay() || other.isAmountOrDay()) {
            boolean bare = kind.equals(NUMBER) || other.kind.equals(NUMBER);
            return (DAYS.contains(kind) && DAYS.contains(other.kind))
                    || (isAmount() && other.isAmount() && (bare || sort().equals(other.sort())))
                    || Set.of("duration", "#often").containsAll(List.of(kind, other.kind))
                    || Set.of("#weekday", "#often").containsAll(List.of(kind, other.kind));
        }
        if (isAPath() != other.isAPath()
                && !is(isAPath() ? other.term : term, ".*[/_.-].*|main|master|develop|stable")) {
            return false;
        }
        boolean status = kind.equals(STATUS) || other.kind.equals(STATUS);
        boolean related = Vocabulary.implied(kind).stream().anyMatch(Vocabulary.implied(other.kind)::contains);
        return kind.equals(other.kind) || related || (!status && (couldName(other) || other.couldName(this)));
    }

    /** Whether it means the same wherever it stands, as 8080 and flake8 do, and 3 and Monday do not. */
    boolean isDistinctive() {
        return kind.equals(CODE)
                || (isListed()
                        && !kind.equals(STATUS)
                        && !Vocabulary.implied(kind).isEmpty())
                || (isAmount() && (term.length() > 2 || written.startsWith("v")));
    }

    Word borrowed() {
        return new Word(written, term, kind, -1 - phrase, "", true, possessive, false);
    }

    boolean isJargonSubject() {
        return leading && kind.equals(RARE);
    }

    Word givenUp() {
        return new Word(written, term, kind, -1 - phrase, "", false, false, true);
    }

    /** Whether it names what a verb such as "moved" or "rewrote" acts on. */
    boolean isWhatChanged() {
        return Cues.VERBS.contains(after);
    }

    /** Whether it is a path, which no tool's or person's name replaces. */
    private boolean isAPath() {
        return kind.equals(CODE) && is(written, "`?(?:[~.]{0,2}/.*|[^@: ]*\\p{Ll}/\\p{L}[^: ]*)");
    }

    /** Whether it could be an unlisted value of the other's kind: a rare word may be a tool, but hardly a colour. */
    private boolean couldName(Word other) {
        return UNLISTED.contains(kind)
                && (UNLISTED.contains(other.kind)
                        || other.isDistinctive()
                        || (!kind.equals(RARE) && after.equals(other.after)));
    }

    /** Whether it is spelt or placed as a thing is, and a person is not. */
    boolean isAThing() {
        return !is(kind, "name|rare") || is(written, ".+\\p{Lu}.*") || is(after, "in|on|at|via|us(?:e|es|ing)");
    }

    /** Whether two identifiers are built alike, as /api/v1 and /api/v2 are. */
    boolean resembles(Word other) {
        if (!kind.equals(CODE) || !other.kind.equals(CODE)) {
            return false;
        }
        List<String> parts = List.of(SEPARATOR.split(other.term, 0));
        List<String> own = List.of(SEPARATOR.split(term, 0));
        List<String> common = own.stream().filter(parts::contains).toList();
        // A file's ending, or a host's, is not enough.
        return common.size() > 1
                ? 2 * common.size() >= own.size()
                : !own.isEmpty()
                        && common.equals(own.subList(0, 1))
                        && own.get(0).length() > 3;
    }

    /** Whether both follow the same preposition or verb, or two that say the same. */
    boolean standsLike(Word other) {
        return after.equals(other.after)
                || ALIKE.stream().anyMatch(words -> words.contains(after) && words.contains(other.after));
    }

    private String sort() {
        return kind.replace("#", "");
    }
}
