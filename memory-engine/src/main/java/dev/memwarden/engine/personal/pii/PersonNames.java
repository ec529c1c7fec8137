package dev.memwarden.engine.personal.pii;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds names where there is no model: capitalised words that are neither ordinary English nor a place, if there are
 * two in a row, or one that is a known name or has a title.
 */
final class PersonNames {
    private static final String WORD = "(?:[OD]['’]|[ae]l-)?\\p{Lu}[\\p{L}\\p{M}]{1,30}+(?:-\\p{L}{2,30}+){0,2}+";
    private static final Pattern FIRST = Pattern.compile("(?<![\\w\\p{L}@/\\\\.-])" + WORD + "(?![\\w@(])");
    private static final Pattern NEXT = Pattern.compile(
            " (?:(?:v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|te[nr]|bin|\\p{Lu}\\.) ){0,2}(" + WORD + ")(?![\\w@(])");
    private static final Pattern TITLE = Pattern.compile("(?i)\\b(?:mrs?|ms|miss|dr|prof|herrn?|frau|mme)\\.? $");
    private static final Pattern FIRM = Pattern.compile(" (?:Inc|Ltd|LLC|GmbH|Holdings|Labs|Motors|Industries)$");
    private static final int MOST_WORDS = 5;

    private PersonNames() {}

    static void find(Spans spans) {
        Matcher first = FIRST.matcher(spans.text());
        Matcher next = NEXT.matcher(spans.text());
        for (int end = 0; first.find(end); ) {
            end = first.end();
            boolean known = Lexicon.isName(first.group()) && !Lexicon.isOrdinary(first.group());
            boolean titled = spans.follows(TITLE, first.start(), 8);
            if (titled || mayBeName(first.group())) {
                for (int words = 1; words < MOST_WORDS; words++) {
                    if (!next.region(end, spans.text().length()).lookingAt() || !(known || mayBeName(next.group(1)))) {
                        break;
                    }
                    end = next.end();
                }
                if ((known || titled || end > first.end()) && !spans.follows(FIRM, end, 16)) {
                    spans.add(first.start(), end, PiiType.PERSON);
                }
            }
        }
    }

    private static boolean mayBeName(String word) {
        return Lexicon.isName(word) || !(Lexicon.isOrdinary(word) || Lexicon.isPlaceOrThing(word));
    }
}
