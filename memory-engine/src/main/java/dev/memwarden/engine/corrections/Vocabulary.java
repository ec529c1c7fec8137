package dev.memwarden.engine.corrections;

import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.text.BundledText;
import dev.memwarden.engine.text.Folding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The word lists of vocabulary.txt. Words that it lacks are judged by their spelling and their place. */
final class Vocabulary {
    private static final Set<String> IDLE = new HashSet<>();
    private static final Set<String> VERBS = new HashSet<>();
    private static final Set<String> TOOLS = new HashSet<>();
    private static final Set<String> VAGUE = new HashSet<>();
    private static final Set<String> OTHERS = new HashSet<>();
    private static final Map<String, String> SUBJECTS = new HashMap<>();
    private static final Map<String, String> BY_STEM = new HashMap<>();
    private static final Map<String, Integer> APART = new HashMap<>();
    private static final Map<String, String> UNITS = new HashMap<>();
    private static final Map<String, String> KINDS = new HashMap<>();
    private static final Map<String, List<String>> IMPLIED = new HashMap<>();
    private static final Map<String, List<String>> SPELLINGS = new HashMap<>();

    static {
        BundledText.read(Vocabulary.class, "vocabulary.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .forEach(Vocabulary::add);
    }

    private Vocabulary() {}

    static boolean isIdle(String word) {
        return IDLE.contains(word);
    }

    static boolean isVerb(String word) {
        return VERBS.contains(word) || Cues.VERBS.contains(word);
    }

    static boolean isTool(String word) {
        return TOOLS.contains(word);
    }

    static boolean isVague(String subject) {
        return VAGUE.contains(subject);
    }

    static boolean isSomeoneElse(String subject) {
        return OTHERS.contains(subject);
    }

    static boolean isListed(String word) {
        return SUBJECTS.containsKey(word) || KINDS.containsKey(word);
    }

    /** The one term for a folded word, its other forms and its synonyms. */
    static String subject(String word) {
        String listed = SUBJECTS.get(word);
        return listed != null ? listed : BY_STEM.getOrDefault(stem(word), stem(word));
    }

    static boolean excludeEachOther(String one, String other) {
        return APART.containsKey(one) && !one.equals(other) && APART.get(one).equals(APART.get(other));
    }

    static @Nullable String unit(String word) {
        return UNITS.get(word);
    }

    static @Nullable String kind(String written, String folded) {
        return KINDS.getOrDefault(written, KINDS.get(folded));
    }

    /** What a value of this kind is about, though no word says so: Ruff is about linting. */
    static List<String> implied(String kind) {
        return IMPLIED.getOrDefault(kind, List.of());
    }

    /** The synonyms of a subject, or the values of a kind. */
    static List<String> spellings(String subjectOrKind) {
        return SPELLINGS.getOrDefault(subjectOrKind, List.of());
    }

    private static String stem(String word) {
        List<Terms.Term> terms = Terms.of(word);
        return terms.size() == 1 ? terms.get(0).text() : word;
    }

    private static void add(String line) {
        String[] parts = line.split(": ", 2);
        List<String> head = List.of(parts[0].split(" "));
        List<String> words = parts.length == 1 ? head.subList(1, head.size()) : List.of(parts[1].split(" "));
        switch (head.get(0)) {
            case "idle" -> IDLE.addAll(words);
            case "tool" -> TOOLS.addAll(words);
            case "verb" -> VERBS.addAll(words);
            case "vague" -> words.forEach(word -> VAGUE.add(stem(word)));
            case "other" -> words.forEach(word -> OTHERS.add(stem(word)));
            case "unit" -> words.forEach(word -> UNITS.put(word, head.get(1)));
            case "same" -> {
                words.forEach(word -> SUBJECTS.put(word, words.get(0)));
                // "Production" has the stem of "product".
                words.stream()
                        .map(Vocabulary::stem)
                        .filter(stem -> !VAGUE.contains(stem))
                        .forEach(stem -> BY_STEM.put(stem, words.get(0)));
                SPELLINGS.put(words.get(0), words);
            }
            case "apart" -> {
                int group = APART.size();
                words.forEach(word -> APART.put(subject(word), group));
            }
            case "kind" -> addKind("#" + head.get(1), head.stream().skip(2), words);
            default -> throw new IllegalStateException("vocabulary.txt has no class " + head.get(0));
        }
    }

    private static void addKind(String kind, Stream<String> subjects, List<String> values) {
        values.forEach(value -> KINDS.put(value, kind));
        IMPLIED.put(kind, subjects.map(Vocabulary::subject).toList());
        SPELLINGS
                .computeIfAbsent(kind, any -> new ArrayList<>())
                .addAll(values.stream().map(Folding::fold).toList());
    }
}
