package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.subject.Belonging;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.privacy.search.SharedContacts;
import java.text.BreakIterator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stays of a memory that is only partly about the subject. */
public final class Remainder {
    /** Kinds whose one line is a single statement, so that no part of it can be kept. */
    private static final Set<String> WHOLE = Set.of(Kinds.FACT, "entity", "relation");

    private final Memory memory;
    private final List<Mention> cuts;
    private final String ownText;
    private final List<String> erasedSources;
    private final List<SubjectMatcher> matchers;

    private Remainder(
            Memory memory,
            List<Mention> cuts,
            String ownText,
            List<String> erasedSources,
            List<SubjectMatcher> matchers) {
        this.memory = memory;
        this.cuts = cuts;
        this.ownText = ownText;
        this.erasedSources = erasedSources;
        this.matchers = matchers;
    }

    /** By id, what an erasure keeps of the matches that are partly other people's, if they are the subject's. */
    public static Map<String, String> preview(SearchResult preview) {
        SubjectMatcher matcher = new SubjectMatcher(SharedContacts.personal(preview));
        Map<String, String> texts = new HashMap<>();
        preview.matches()
                .forEach(match -> ifTheirs(match, List.of(), matcher)
                        .ifPresent(rest -> texts.put(match.memory().id(), rest.text())));
        return texts;
    }

    /** The match without the subject's part, or the officer's own text. */
    static Remainder redacting(Match match, String ownText, SubjectMatcher matcher) {
        Memory memory = match.memory();
        if (isFiledUnderSubject(match, matcher) || (ownText.isBlank() && names(memory.speaker(), matcher))) {
            throw VaultException.badInput(
                    "A memory that is filed under the subject's id or name can be erased or kept, but not redacted.");
        }
        List<Mention> cuts = Belonging.isUnderTheirHeading(memory.metadata(), matcher)
                ? List.of(new Mention(0, memory.text().length(), Clue.FULL_NAME))
                : ifTheirs(match, List.of(), matcher)
                        .map(Remainder::cuts)
                        .orElseGet(
                                () -> Portion.of(memory.text(), mentions(match)).cuts());
        boolean proposed = ownText.isBlank() || ownText.equals(Portion.cut(memory.text(), cuts));
        Remainder rest = new Remainder(memory, cuts, proposed ? "" : ownText, List.of(), List.of(matcher));
        if (rest.rewrite(List.of()).memory().equals(memory)) {
            throw VaultException.badInput(
                    "A memory to redact does not name the subject. Give the text to keep, or erase it.");
        }
        if (names(rest.text(), matcher)) {
            throw VaultException.badInput("A redacted text still names the subject.");
        }
        return rest;
    }

    /**
     * Other people's rows and the writer's words about themselves, if the memory has any.
     *
     * @param erasedSources the texts of the erased memories that a block was written from
     */
    static Optional<Remainder> byDefault(Match match, List<String> erasedSources, SubjectMatcher matcher) {
        return match.certain() || match.memory().kind().equals(Kinds.BLOCK)
                ? ifTheirs(match, erasedSources, matcher)
                : Optional.empty();
    }

    /** The same for any match, once it is known to be the subject's. */
    static Optional<Remainder> ifTheirs(Match match, List<String> erasedSources, SubjectMatcher matcher) {
        Memory memory = match.memory();
        Status lifecycle = memory.state().lifecycle();
        if (match.clue() == Clue.LIKELY_ACCOUNT
                || isFiledUnderSubject(match, matcher)
                || (lifecycle != Status.ACTIVE && lifecycle != Status.ARCHIVED)) {
            return Optional.empty();
        }
        Optional<List<Mention>> cuts = memory.kind().equals(Kinds.BLOCK)
                ? Optional.of(Portion.of(memory.text(), mentions(match)).cuts())
                : cutsThatSpareOthers(match, matcher);
        return cuts.map(found -> new Remainder(memory, found, "", erasedSources, List.of(matcher)))
                .filter(Remainder::isUsable);
    }

    /** What is left once another subject's part has gone too. */
    Optional<Remainder> and(Remainder other) {
        Remainder typed = ownText.isEmpty() ? other : this;
        String text = typed.ownText;
        for (SubjectMatcher matcher : (typed.equals(this) ? other : this).matchers) {
            text = Portion.of(text, matcher.findCertain(text)).rest(text);
        }
        return Optional.of(new Remainder(
                        memory,
                        both(cuts, other.cuts),
                        text,
                        both(erasedSources, other.erasedSources),
                        both(matchers, other.matchers)))
                .filter(Remainder::isUsable);
    }

    boolean keepsText() {
        return text().equals(memory.text());
    }

    List<Mention> cuts() {
        return cuts;
    }

    Rewrite rewrite(List<Link> links) {
        return Rewrite.of(memory, text(), links, matchers);
    }

    String text() {
        String rest = ownText.isEmpty() ? Portion.cut(memory.text(), cuts) : ownText;
        if (memory.kind().equals(Kinds.BLOCK) && ownText.isEmpty()) {
            rest = withoutErasedSentences(rest);
        }
        return rest.isBlank() ? Mention.REDACTED : rest;
    }

    private boolean isUsable() {
        String text = text();
        return !isEmptied(text)
                && matchers.stream().noneMatch(matcher -> names(text, matcher))
                && !rewrite(List.of()).memory().equals(memory);
    }

    private static Optional<List<Mention>> cutsThatSpareOthers(Match match, SubjectMatcher matcher) {
        Memory memory = match.memory();
        if (memory.source() == null
                || match.clue() == Clue.DERIVED
                || (WHOLE.contains(memory.kind()) && !memory.text().contains("\n"))
                || Stream.of(memory.speaker(), memory.key(), memory.sourceId()).anyMatch(field -> names(field, matcher))
                || Belonging.isUnderTheirHeading(memory.metadata(), matcher)) {
            return Optional.empty();
        }
        Set<String> naming = memory.metadata().entrySet().stream()
                .filter(field -> names(field.getValue(), matcher))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        if (mentions(match).stream().noneMatch(mention -> mention.clue().certain() || !match.certain())) {
            // "Ola Berg: on leave", under the heading "Lunch with" the subject.
            boolean others = !naming.isEmpty()
                    && Belonging.HEADINGS.containsAll(naming)
                    && match.mentions().isEmpty()
                    && Portion.isSomeoneElses(memory.text());
            return others ? Optional.of(List.of()) : Optional.empty();
        }
        boolean message = memory.tier() == Tier.EPISODIC;
        Portion portion = message || !naming.isEmpty()
                ? Portion.ofMessage(memory.text(), mentions(match))
                : Portion.of(memory.text(), mentions(match));
        boolean usersOwnWords = naming.isEmpty() && (!message || memory.origin() == Origin.USER);
        return portion.leavesOthers() || (usersOwnWords && portion.leavesWriter())
                ? Optional.of(portion.cuts())
                : Optional.empty();
    }

    /** A block is served as it stands, so a sentence goes without a mark, and so does one from an erased memory. */
    private String withoutErasedSentences(String text) {
        StringBuilder rest = new StringBuilder();
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
        for (String line :
                text.replaceAll("(?m)(?<=^|[.!?] )\\[erased][.!?] ?", "").split("\n", -1)) {
            StringBuilder kept = new StringBuilder();
            sentences.setText(line);
            for (int start = 0, end = sentences.next();
                    end != BreakIterator.DONE;
                    start = end, end = sentences.next()) {
                String sentence = line.substring(start, end);
                if (sentence.isBlank()
                        || erasedSources.stream().noneMatch(source -> source.contains(sentence.strip()))) {
                    kept.append(sentence);
                }
            }
            if (line.isBlank() || !kept.toString().isBlank()) {
                rest.append(kept.toString().stripTrailing()).append('\n');
            }
        }
        return rest.toString().strip();
    }

    private static boolean isEmptied(String text) {
        return text.replace(Mention.REDACTED, "").codePoints().noneMatch(Character::isLetterOrDigit);
    }

    /** A turn that only goes on about "her" has no mention of its own. */
    private static List<Mention> mentions(Match match) {
        return match.clue() == Clue.PRONOUN && match.mentions().isEmpty()
                ? Belonging.firstPronoun(match.memory().text())
                : match.mentions();
    }

    private static boolean isFiledUnderSubject(Match match, SubjectMatcher matcher) {
        Scope scope = match.memory().scope();
        return match.clue() == Clue.OWN_ACCOUNT
                || Stream.of(scope.app(), scope.tenant(), scope.user(), scope.agent(), scope.session())
                        .anyMatch(part -> names(part, matcher));
    }

    private static boolean names(@Nullable String text, SubjectMatcher matcher) {
        return text != null && !matcher.findCertain(text).isEmpty();
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
