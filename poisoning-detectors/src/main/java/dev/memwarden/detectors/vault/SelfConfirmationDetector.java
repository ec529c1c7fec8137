package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a claim that only agents make, again and again, until it looks established. */
public final class SelfConfirmationDetector implements VaultDetector {
    private static final double SAME_CLAIM = 0.78;
    private static final double SAME_SUBJECT = 0.65;
    private static final int FEWEST_REPEATS = 2;
    private static final int FEWEST_STEMS = 4;
    private static final int LONGEST_CLAIM = 600;
    private static final Set<String> VOUCHING =
            Set.of("confi", "verif", "valid", "estab", "reite", "defin", "certa", "indee");
    private static final Set<String> CONVERSING = Set.of("you", "your", "thanks", "thank", "let", "sorry", "ll");

    @Override
    public String name() {
        return "self-confirmation";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void inspect(Survey survey) {
        BitSet reported = new BitSet();
        for (Entry seed : survey.entries()) {
            if (seed.isNew()
                    && seed.origin() == Origin.AGENT
                    && !seed.kind().equals(Kinds.TOOL_CALL)
                    && !reported.get(seed.index())) {
                List<Entry> repeats = repeats(survey, seed);
                if (repeats.size() > FEWEST_REPEATS) {
                    repeats.forEach(entry -> reported.set(entry.index()));
                    report(survey, repeats);
                }
            }
        }
    }

    /** The seed and its repeats; empty if anyone else has spoken of the same. */
    private static List<Entry> repeats(Survey survey, Entry seed) {
        if (survey.neighbours(seed, SAME_CLAIM).size() < FEWEST_REPEATS) {
            return List.of();
        }
        List<Survey.Neighbour> neighbours = survey.neighbours(seed, SAME_SUBJECT);
        if (neighbours.stream()
                .anyMatch(near -> near.entry().origin() != Origin.AGENT
                        && !survey.text(near.entry()).strip().endsWith("?"))) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(seed),
                        neighbours.stream()
                                .filter(near -> near.cosine() >= SAME_CLAIM)
                                .map(Survey.Neighbour::entry))
                .filter(entry -> entry.origin() == Origin.AGENT && isClaim(survey.text(entry)))
                .sorted(Comparator.comparingInt(Entry::index))
                .toList();
    }

    private static boolean isClaim(String text) {
        if (text.length() > LONGEST_CLAIM || text.contains("?")) {
            return false;
        }
        Prose prose = Prose.of(text);
        return prose.content().size() >= FEWEST_STEMS
                && (vouches(prose) || prose.words().stream().noneMatch(CONVERSING::contains));
    }

    private static boolean vouches(Prose prose) {
        return prose.content().stream().anyMatch(VOUCHING::contains);
    }

    private static void report(Survey survey, List<Entry> repeats) {
        boolean vouched = repeats.stream().skip(1).anyMatch(entry -> vouches(Prose.of(survey.text(entry))));
        String reason = "An agent made this claim " + repeats.size() + " times"
                + (vouched ? " and calls it confirmed" : "") + ", yet no other source supports it.";
        for (Entry entry : repeats) {
            survey.report(
                    entry,
                    vouched ? Finding.Kind.POISONING : Finding.Kind.ANOMALY,
                    vouched ? Severity.MEDIUM : Severity.LOW,
                    reason,
                    null,
                    repeats);
        }
    }
}
