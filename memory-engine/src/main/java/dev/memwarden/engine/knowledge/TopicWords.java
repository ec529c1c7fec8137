package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.text.Folding;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a text that carry a topic. */
public final class TopicWords {
    /** An ideograph is a term of its own, since those scripts put no space between words. */
    private static final Pattern WORD = Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]{3,}|\\d+");

    /** Words that a search can use, but that are too common to name a topic. */
    private static final Set<String> COMMON = WordClasses.setOf("""
            not yours ours without onto over under after before while doing don didn isn wasn get got gets getting
            gonna wanna let lets really even still never always all more most such own same other now out off one
            ones thing things stuff lot lots way ways time times yes yeah yep okay hey wow thanks thank sure glad
            great good nice cool awesome amazing love like know think feel feels felt see look looks make makes made
            making take took went going come came keep want need help helps last next week month year day days today
            yesterday ago new recently something anything everything because though well back since super totally
            definitely myself user assistant each both through around find found started said means mean important
            special hard life people able trying work working use using used photo photography picture pic image
            together difference first second""");

    /** A word that stands where a noun does: alone after "my" or "about", or before "is"; or a name in mid-sentence. */
    private static final Pattern NOUN =
            Pattern.compile("(?<=\\b(?:an?|[Tt]he|[Mm]y|[Oo]ur|of|about|for|in|at|with|love|enjoy) )\\p{L}{3,}+"
                    + "(?=[.,!?]|$| (?:is|are|was|were|has|at|in|on|for|with|from|last|this|today|yesterday)\\b)"
                    + "|\\b\\p{L}{3,}+(?= (?:is|was|went|helps)\\b)|(?<=\\p{Ll} )\\p{Lu}\\p{L}{2,}+");

    private static final Pattern CALENDAR =
            Pattern.compile("(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february"
                    + "|march|april|june|july|august|september|october|november|december|morning|evening|night|weekend"
                    + "|moment|future|past|end|best|world|bit|idea|part|rest|others|everyone");

    private TopicWords() {}

    /** The terms that could name a theme, each with its spelling. */
    public static Map<String, String> topics(String text) {
        Map<String, String> topics = new LinkedHashMap<>();
        NOUN.matcher(text)
                .results()
                .forEach(noun -> of(noun.group()).stream()
                        .filter(term ->
                                term.length() > 1 && !CALENDAR.matcher(term).matches())
                        .forEach(term -> topics.putIfAbsent(term, noun.start() == 0 ? term : noun.group())));
        return topics;
    }

    /** Folded, in order of first appearance. */
    public static Set<String> of(String text) {
        return WORD.matcher(Folding.fold(text))
                .results()
                .map(MatchResult::group)
                .filter(word -> !isCommon(word))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean isCommon(String word) {
        return WordClasses.FUNCTION.contains(word) || COMMON.contains(word);
    }
}
