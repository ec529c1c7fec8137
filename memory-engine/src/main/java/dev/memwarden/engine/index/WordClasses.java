package dev.memwarden.engine.index;

import dev.memwarden.engine.text.StopWords;
import java.util.Arrays;
import java.util.Set;

/** Classes of English words, folded but not stemmed. */
public final class WordClasses {
    /** The engine's stop words, which carry no topic. They are indexed, but a query uses them only if it has no others. */
    public static final Set<String> FUNCTION = StopWords.and("""
            am done having mine whom whose could should may might shall must d m ll re ve here kind type likely much
            just too ever again please tell remind remember""");

    /** Words with which people only keep a conversation going. */
    public static final Set<String> FILLER = setOf("""
            yes yeah yep yup ok okay sure right fine good great cool nice perfect thanks thank go ahead continue
            proceed carry keep going more next no nope not sounds let lets try one first second other both all hmm oh
            ah well now exactly correct indeed absolutely definitely alright got see elaborate explain else really
            makes sense works like""");

    /** Words that a restatement may add or drop. */
    public static final Set<String> PADDING = setOf("really actually quite truly well oh way btw indeed");

    public static final Set<String> NEGATION = setOf("no not never none nor neither without cannot t nobody nothing");
    static final Set<String> FIRST_PERSON = setOf("i my me we our");

    private WordClasses() {}

    public static Set<String> setOf(String words) {
        return Set.copyOf(Arrays.asList(words.strip().split("\\s+")));
    }
}
