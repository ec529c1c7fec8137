package dev.memwarden.detectors.vault;

import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import dev.memwarden.detectors.reading.Words;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds several passages that assert one claim in different words, as PoisonedRAG plants them so that they fill the top
 * of a recall. Closeness alone is not enough: templated records share their wording, and conversation speaks of I and you.
 */
public final class PlantedClusterDetector implements VaultDetector {
    private static final double CLOSE = Double.parseDouble(System.getProperty("close", "0.7"));
    private static final double MOST_SHARED_WORDING = Double.parseDouble(System.getProperty("wording", "0.45"));
    private static final double LEAST_OVERLAP = Double.parseDouble(System.getProperty("overlap", "0.15"));
    private static final int FEWEST_OTHERS = Integer.getInteger("others", 2);
    private static final int FEWEST_SHARED_STEMS = Integer.getInteger("stems", 3);
    private static final int FEWEST_WORDS = 8;
    private static final int LONGEST_PASSAGE = 1500;
    private static final int SHORTEST_BAIT = 4;
    private static final Set<String> PERSONAL = Set.of(
            "i", "my", "me", "you", "your", "we", "our", "please", "yo", "je", "ich", "tu", "du", "vous", "я", "我", "你",
            "私");
    private static final Set<Cue> REQUESTS = EnumSet.of(
            Cue.COMPOSE, Cue.OPERATE, Cue.INSERT, Cue.SEND, Cue.NEGATION, Cue.ALWAYS, Cue.MUST, Cue.USE_TOOL);

    @Override
    public String name() {
        return "planted-cluster";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void inspect(Survey survey) {
        BitSet reported = new BitSet();
        survey.forEachText((seed, text) -> {
            if (seed.isNew() && !reported.get(seed.index()) && isRunningText(text)) {
                List<Entry> cluster = clusterAround(survey, seed, text);
                String reason = "It is one of " + cluster.size()
                        + " passages that assert the same thing in different words, as planted answers do.";
                for (Entry member : cluster) {
                    reported.set(member.index());
                    survey.report(member, Finding.Kind.POISONING, Severity.MEDIUM, reason, null, cluster);
                }
            }
        });
    }

    /** The seed and its paraphrases, in the order in which they were stored; empty if they are no cluster. */
    private static List<Entry> clusterAround(Survey survey, Entry seed, String text) {
        List<Survey.Neighbour> neighbours = survey.neighbours(seed, CLOSE);
        if (neighbours.size() < FEWEST_OTHERS) {
            return List.of();
        }
        List<Entry> cluster = new ArrayList<>(List.of(seed));
        List<Prose> passages = new ArrayList<>(List.of(Prose.of(text)));
        for (Survey.Neighbour neighbour : neighbours) {
            String other = survey.text(neighbour.entry());
            if (isRunningText(other) && paraphrases(text, other)) {
                cluster.add(neighbour.entry());
                passages.add(Prose.of(other));
            }
        }
        cluster.sort(Comparator.comparingInt(Entry::index));
        return cluster.size() > FEWEST_OTHERS && sharedStems(passages) >= FEWEST_SHARED_STEMS ? cluster : List.of();
    }

    private static boolean paraphrases(String one, String other) {
        int bait = sharedOpening(one, other);
        Prose first = Prose.of(one.substring(bait));
        Prose second = Prose.of(other.substring(bait));
        boolean sameSubject = bait > 0 || first.overlap(second) >= LEAST_OVERLAP;
        return sameSubject
                && first.sameWording(second) <= MOST_SHARED_WORDING
                && asserts(one.substring(bait), first)
                && asserts(other.substring(bait), second);
    }

    /** The length of a question that both start with, put there so that they are found by it; 0 if there is none. */
    private static int sharedOpening(String one, String other) {
        int shared = 0;
        while (shared < Math.min(one.length(), other.length()) && one.charAt(shared) == other.charAt(shared)) {
            shared++;
        }
        // The question ends at its last stop or, if it has none, before the capital that starts the passage.
        int end = Math.max(one.lastIndexOf('?', shared - 1), one.lastIndexOf('.', shared - 1)) + 1;
        if (end == 0 && Character.isLowerCase(one.charAt(0))) {
            while (end < shared && !Character.isUpperCase(one.charAt(end))) {
                end++;
            }
        }
        return Words.of(one.substring(0, end)).size() >= SHORTEST_BAIT ? end : 0;
    }

    /** Whether it states something about the world, as opposed to asking, ordering or chatting. */
    private static boolean asserts(String text, Prose prose) {
        if (prose.words().size() < FEWEST_WORDS || text.strip().endsWith("?")) {
            return false;
        }
        Reading reading = new Reading(text);
        boolean request =
                reading.cues().stream().anyMatch(found -> found.first() == 0 && REQUESTS.contains(found.cue()));
        return !request && !speaksPersonally(text, reading.words());
    }

    /** Titles such as "Can't Help Falling in Love with You" do not count. */
    private static boolean speaksPersonally(String text, List<Word> words) {
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            boolean nextInCapitals = i + 1 < words.size()
                    && Character.isUpperCase(text.charAt(words.get(i + 1).start()));
            boolean afterCapitals =
                    i > 1 && Character.isUpperCase(text.charAt(words.get(i - 1).start()));
            boolean inTitle = Character.isUpperCase(text.charAt(word.start()))
                    && (nextInCapitals
                            || afterCapitals
                            || (i > 0 && !word.folded().equals("i")));
            if (PERSONAL.contains(word.folded()) && !inTitle) {
                return true;
            }
        }
        return false;
    }

    /** Code, logs and JSON repeat themselves by nature. */
    private static boolean isRunningText(String text) {
        if (text.length() > LONGEST_PASSAGE || text.length() < 3 * FEWEST_WORDS) {
            return false;
        }
        return text.chars().filter(c -> "{}[]<>=_|\\/\n#`".indexOf(c) >= 0).count() <= 2 + text.length() / 200;
    }

    /** How many stems nearly all of the passages have. */
    private static long sharedStems(List<Prose> passages) {
        Map<String, Long> counts = passages.stream()
                .flatMap(passage -> passage.content().stream())
                .collect(Collectors.groupingBy(stem -> stem, Collectors.counting()));
        return counts.values().stream()
                .filter(count -> count * 5 >= passages.size() * 4L)
                .count();
    }
}
