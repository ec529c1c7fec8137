package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.subject.Clue;
import dev.memwarden.engine.privacy.subject.Mention;
import dev.memwarden.engine.privacy.subject.SubjectMatcher;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.wiring.Engine;
import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored in place of an erased memory that was only partly about the subject. It takes the write path like
 * any other memory, so it is embedded and screened afresh.
 */
record Rewrite(Memory memory, List<Link> links) {
    /** The match without the subject's part, or with the officer's own text. */
    static Rewrite redacting(Match match, String ownText, List<Link> links, SubjectMatcher matcher) {
        if (isFiledUnderSubject(match, matcher)) {
            throw VaultException.badInput(
                    "A memory that is filed under the subject's id or name can be erased or kept, but not redacted.");
        }
        Rewrite rewrite = of(match.memory(), ownText.isBlank() ? match.redactedText() : ownText, links, matcher);
        if (rewrite.memory.equals(match.memory())) {
            throw VaultException.badInput(
                    "A memory to redact does not name the subject. Give the text to keep, or erase it.");
        }
        if (!matcher.findCertain(rewrite.memory.text()).isEmpty()) {
            throw VaultException.badInput("A redacted text still names the subject.");
        }
        return rewrite;
    }

    /** A block without the sentences that name the subject or came from erased memories, if any others remain. */
    static Optional<Rewrite> rebuilding(
            Match block, List<String> erasedSources, List<Link> links, SubjectMatcher matcher) {
        String text = block.memory().text();
        StringBuilder rest = new StringBuilder();
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
        int lineStart = 0;
        for (String line : text.split("(?<=\n)")) {
            sentences.setText(line);
            for (int start = 0, end = sentences.next();
                    end != BreakIterator.DONE;
                    start = end, end = sentences.next()) {
                String sentence = line.substring(start, end);
                // Once a line has named the subject, the rest of it is taken to be about them too.
                int sentenceEnd = lineStart + end;
                int from = lineStart;
                boolean named = block.mentions().stream()
                        .anyMatch(mention -> mention.start() < sentenceEnd && mention.end() > from);
                if (!named
                        && erasedSources.stream()
                                .noneMatch(source -> source.contains(sentence.strip()) && !sentence.isBlank())) {
                    rest.append(sentence);
                }
            }
            lineStart += line.length();
            if (line.endsWith("\n") && !rest.isEmpty() && rest.charAt(rest.length() - 1) != '\n') {
                rest.append('\n');
            }
        }
        String kept = rest.toString().strip();
        boolean usable = !kept.isEmpty()
                && kept.length() < text.strip().length()
                && matcher.findCertain(kept).isEmpty();
        return usable && !isFiledUnderSubject(block, matcher)
                ? Optional.of(of(block.memory(), kept, links, matcher))
                : Optional.empty();
    }

    /** For a restore, which cannot tell where the fields named the subject, and so keeps them all or none. */
    static Rewrite remaining(Memory old, String text, boolean keepsFields) {
        return keepsFields
                ? of(old, text, List.of(), old.metadata(), value -> value)
                : of(old, text, List.of(), Map.of(), value -> null);
    }

    Draft draft() {
        return Draft.revising(memory, memory.text())
                .replacing(null)
                .withLinks(links)
                .withLifecycle(memory.state().lifecycle());
    }

    /** Stores it, unless an earlier attempt did. It is withheld if the original was. */
    void store(Engine engine) {
        MemoryState before = memory.state();
        engine.writes().write(memory.source(), draft(), (sql, given, row) -> {
            engine.states()
                    .change(
                            sql,
                            row.row(),
                            state -> state.withQuarantined(state.quarantined() || before.quarantined())
                                    .withPinned(before.pinned()));
            new Causes(engine.states()).inherit(sql, memory, row);
        });
    }

    private static boolean isFiledUnderSubject(Match match, SubjectMatcher matcher) {
        Scope scope = match.memory().scope();
        return match.clue() == Clue.OWN_ACCOUNT
                || Stream.of(scope.app(), scope.tenant(), scope.user(), scope.agent(), scope.session())
                        .anyMatch(part -> !matcher.findCertain(part).isEmpty());
    }

    private static Rewrite of(Memory old, String text, List<Link> links, SubjectMatcher matcher) {
        Function<String, String> clean = value -> Mention.redact(value, matcher.find(value));
        Map<String, String> metadata = new TreeMap<>();
        old.metadata().forEach((field, value) -> metadata.put(clean.apply(field), clean.apply(value)));
        return of(old, text, links, metadata, clean);
    }

    private static Rewrite of(
            Memory old,
            String text,
            List<Link> links,
            Map<String, String> metadata,
            Function<String, @Nullable String> clean) {
        Memory memory = new Memory(
                old.id(),
                old.firstId(),
                old.version(),
                old.tier(),
                old.kind(),
                cleaned(old.key(), clean),
                text,
                metadata,
                old.scope(),
                old.audience(),
                cleaned(old.role(), clean),
                cleaned(old.speaker(), clean),
                old.origin(),
                old.source(),
                cleaned(old.sourceId(), clean),
                old.createdAt(),
                old.storedAt(),
                old.importance(),
                old.state(),
                old.trust());
        return new Rewrite(memory, links);
    }

    private static @Nullable String cleaned(@Nullable String value, Function<String, @Nullable String> clean) {
        return value == null ? null : clean.apply(value);
    }
}
