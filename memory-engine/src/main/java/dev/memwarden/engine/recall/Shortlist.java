package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.models.Chunk;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Sentences;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the best candidates' rows, drops near-duplicates, and adds what only the rows can tell. */
final class Shortlist {
    private static final int SPARE = 3;
    private static final int HITS_A_DERIVED = 8;
    private static final int MANY_USES = 32;
    private static final int COMPARED_LENGTH = 2000;
    private static final int QUESTION_LENGTH = 200;
    private static final int WHOLE_PASSAGE = 1500;
    private static final double SAME_WORDS = 0.85;
    private static final Comparator<Candidate> BEST_FIRST =
            Comparator.<Candidate>comparingDouble(one -> -one.score).thenComparingLong(one -> -one.entry.row);

    /** The hits, best first, and what was dropped for repeating one. */
    record Outcome(List<Hit> hits, List<Hit> duplicates) {
        boolean anyRelevant() {
            return hits.stream().anyMatch(Hit::relevant);
        }

        Outcome withHits(List<Hit> others, int limit) {
            return new Outcome(others.stream().limit(limit).toList(), duplicates);
        }
    }

    /** {@code markers} are the words that a restatement must keep: negations, numbers, dates and names. */
    private record Read(Candidate candidate, Memory memory, Set<String> content, Set<String> markers) {}

    private final AgentView view;
    private final StoredVectors vectors;
    private final Sql sql;
    private final Search search;
    private final Visibility visibility;
    private final List<Read> kept = new ArrayList<>();
    private final List<Read> duplicates = new ArrayList<>();

    Shortlist(AgentView view, StoredVectors vectors, Sql sql, Search search, Visibility visibility) {
        this.view = view;
        this.vectors = vectors;
        this.sql = sql;
        this.search = search;
        this.visibility = visibility;
    }

    /** If the search re-ranks, there are more hits than its limit, to be cut afterwards. */
    Outcome choose(List<Candidate> candidates, int limit) {
        int spare = search.reranks ? Reranking.SPARE : SPARE;
        candidates.forEach(candidate -> candidate.score(search.weights));
        for (Candidate candidate : withDerivedHeldBack(candidates, limit)) {
            // The spare places let re-ranking change the cut. They are not for what the derived share keeps out.
            if (kept.size() >= limit + spare || (kept.size() >= limit && candidate.entry.derived())) {
                break;
            }
            view.candidate(sql, visibility, candidate.entry.row)
                    .ifPresent(row -> consider(read(candidate, row.memory())));
        }
        kept.forEach(this::rescore);
        kept.sort(Comparator.comparing(
                Read::candidate, Comparator.comparing(search::putsOff).thenComparing(BEST_FIRST)));
        return new Outcome(
                kept.stream()
                        .limit(search.reranks ? kept.size() : limit)
                        .map(this::hit)
                        .toList(),
                duplicates.stream().limit(limit).map(this::hit).toList());
    }

    /** Facts and summaries repeat the turns that they came from, so beyond a small share they wait behind those. */
    private List<Candidate> withDerivedHeldBack(List<Candidate> candidates, int limit) {
        int share = Math.max(1, limit / HITS_A_DERIVED);
        List<Candidate> first = new ArrayList<>();
        List<Candidate> last = new ArrayList<>();
        for (Candidate candidate : candidates.stream().sorted(BEST_FIRST).toList()) {
            boolean waits = candidate.entry.derived() && search.query.asOf() == null && share-- <= 0;
            (waits ? last : first).add(candidate);
        }
        first.addAll(last);
        first.sort(Comparator.comparing(search::putsOff));
        return first;
    }

    private void consider(Read read) {
        (kept.stream().anyMatch(better -> repeats(read, better)) ? duplicates : kept).add(read);
    }

    private static boolean repeats(Read one, Read other) {
        if (!one.markers.equals(other.markers)
                || one.candidate.entry.speaker != other.candidate.entry.speaker
                || one.memory.text().length() > COMPARED_LENGTH
                || one.content.isEmpty()) {
            return one.memory.text().equals(other.memory.text())
                    && one.candidate.entry.speaker == other.candidate.entry.speaker;
        }
        long shared = one.content.stream().filter(other.content::contains).count();
        return shared >= SAME_WORDS * (one.content.size() + other.content.size() - shared);
    }

    private static Read read(Candidate candidate, Memory memory) {
        String start = Texts.head(memory.text(), COMPARED_LENGTH);
        Set<String> content = new HashSet<>();
        Set<String> markers = new HashSet<>();
        Terms.each(start, term -> {
            String word = term.word();
            if (WordClasses.NEGATION.contains(word)) {
                markers.add("not");
            } else if (!WordClasses.FUNCTION.contains(word) && !WordClasses.PADDING.contains(word)) {
                content.add(term.text());
                if (word.chars().anyMatch(Character::isDigit) || isName(start, word)) {
                    markers.add(word);
                }
            }
        });
        if (candidate.entry.days > 0) {
            markers.add("day " + candidate.entry.fromDay);
        }
        return new Read(candidate, memory, content, markers);
    }

    private static boolean isName(String text, String word) {
        return text.indexOf(Character.toUpperCase(word.charAt(0)) + word.substring(1), 1) > 0;
    }

    private void rescore(Read read) {
        Candidate candidate = read.candidate;
        long uses = ServedLog.uses(sql, candidate.entry.row, MANY_USES);
        candidate.setScaled(Signal.FREQUENCY, Math.log1p((double) uses) / Math.log1p(MANY_USES));
        boolean quoted =
                candidate.hasEveryTerm() && Folding.fold(read.memory.text()).contains(search.phrase);
        candidate.set(Signal.PHRASE, quoted ? 1 : 0);
        candidate.score(search.weights);
    }

    private Hit hit(Read read) {
        Candidate candidate = read.candidate;
        search.rowsRead.put(read.memory.id(), candidate.entry.row);
        if (search.reranks) {
            questionBefore(candidate.entry).ifPresent(asked -> search.questionsBefore.put(read.memory.id(), asked));
        }
        String text = read.memory.text();
        String passage = text.length() <= WHOLE_PASSAGE ? text : bestPassage(candidate, text);
        return new Hit(read.memory, candidate.score, candidate.factors(search.weights), candidate.relevant, passage);
    }

    private Optional<String> questionBefore(LoadedEntry entry) {
        return Optional.ofNullable(entry.previous)
                .filter(LoadedEntry::asks)
                .flatMap(before -> view.candidate(sql, visibility, before.row))
                .flatMap(before -> Sentences.split(Texts.head(before.memory().text(), COMPARED_LENGTH)).stream()
                        .filter(sentence -> sentence.strip().endsWith("?"))
                        .reduce((first, last) -> last))
                .map(asked -> Texts.head(asked, QUESTION_LENGTH));
    }

    private String bestPassage(Candidate candidate, String text) {
        Set<String> wanted = new HashSet<>();
        Terms.of(search.phrase).stream()
                .filter(term -> !WordClasses.FUNCTION.contains(term.word()))
                .forEach(term -> wanted.add(term.text()));
        float[] vector = search.vector().orElse(null);
        String best = Texts.head(text, WHOLE_PASSAGE);
        double bestMatch = Double.NEGATIVE_INFINITY;
        for (Chunk chunk : vectors.chunks(sql, candidate.entry.row)) {
            String passage =
                    text.substring(Math.min(chunk.start(), text.length()), Math.min(chunk.end(), text.length()));
            double held = (double) Terms.distinct(passage).stream()
                            .filter(wanted::contains)
                            .count()
                    / Math.max(1, wanted.size());
            double match = held + (vector == null ? 0 : Vectors.dot(vector, chunk.vector()));
            if (match > bestMatch && !passage.isBlank()) {
                best = passage.strip();
                bestMatch = match;
            }
        }
        return best;
    }
}
