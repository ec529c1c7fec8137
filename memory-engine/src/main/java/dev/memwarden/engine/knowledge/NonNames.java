package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.corrections.Clauses;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.text.Folding;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a capitalised word cannot be. With no gazetteer, that is all that can be known about a name. */
final class NonNames {

    /** A version, a file's ending or a capital inside a word, none of which a town's name has. */
    private static final Pattern PRODUCT = Pattern.compile(".* v?\\d{1,2}(?:\\.[\\dx]+)*|\\w+\\.(?:js|io|net|com|dev)"
            + "|(?!Ma?c|De|La|Le|Du|Kwa|So|No|Tri)\\p{Lu}?\\p{Ll}+\\p{Lu}\\w*");

    /** What is said of a change of tools and not of a change of home. */
    private static final Pattern OF_TOOLS = Pattern.compile(
            "(?i)\\b(?:for|as) (?:all )?(?:my |our |the |an? )?(?:\\w+ )?"
                    + "(?:e-?mail|mail|notes?|note-taking|hosting|backups?|tests?|testing|builds?|deploy\\w*|ci|editor|editing|browser|browsing"
                    + "|database|backend|frontend|calendar|passwords?|messaging|chat|tasks|invoicing|accounting|client|shell|terminal)\\b");

    private static final Set<String> NOT_PLACES_OR_EMPLOYERS = Relations.words(
            "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august"
                    + " september october november december marketing sales finance engineering procurement hr legal"
                    + " support management fear hope denial peace town tears night home myself free fun hours sin"
                    + " poverty luxury chaos silence scale pace school university college");

    private static final Set<String> NOT_PEOPLE = Relations.words(
            "sorry fine good great back here done ready happy glad sure busy tired new not so very home late okay");

    private static final Pattern MOVE = Pattern.compile(
            "\\bmoved (?:over |back )?(?:from|to) (.{1,40}?) (?:from|to) (\\p{Lu}[\\w+#]*+)(?! \\p{Lu})");

    private static final Pattern WE_MOVED = Pattern.compile("\\b[Ww]e (?:\\w+ ){0,2}moved\\b");
    private static final Pattern OF_HOME =
            Pattern.compile("\\b(?:house|home|flat|apartment|family|kids|city|town|village)\\b|\\p{Ll}, \\p{Lu}");

    private NonNames() {}

    /** Whether a sentence's first word is capitalised only for being first, or names a program: "Quietly", "Config", "Redis". */
    static boolean isNoPerson(String name) {
        return !name.contains(" ")
                && !Lexicon.isName(name)
                && (Lexicon.isOrdinary(name)
                        || isTool(name)
                        || name.matches(".{4,}(?:ful|al|ous|ent|ant|ive|ate|less|ed|ing)ly"));
    }

    /** The claim as its object makes it: "moved to Linux" is about a tool, and "moved to Friday" says nothing. */
    static Optional<Claim> reconsidered(Claim claim, String clause) {
        String object = Folding.fold(claim.object());
        if (claim.relation().equals("lives_in") && (isTool(claim.object()) || isChangeOfTools(clause))) {
            return Optional.of(Claim.of(claim.subject(), "uses", claim.object()).withStance(claim.stance()));
        }
        // A team moves to far more products than a family moves to small towns.
        if (claim.relation().equals("lives_in")
                && WE_MOVED.matcher(clause).find()
                && !Lexicon.isPlaceOrThing(claim.object())
                && !OF_HOME.matcher(clause).find()) {
            return Optional.empty();
        }
        boolean impossible =
                switch (claim.relation()) {
                    case "lives_in", "works_at", "comes_from", "born_in" -> NOT_PLACES_OR_EMPLOYERS.contains(object);
                    case Relations.NAME -> NOT_PEOPLE.contains(object) || isNationality(claim.object());
                    default -> false;
                };
        return impossible ? Optional.empty() : Optional.of(claim);
    }

    static boolean isNationality(String word) {
        return word.matches(
                "\\p{L}{3,}ese|(?:Pol|Brit|Ir|Span|Swed|Turk|Dan|Finn|Scott|Engl|Jew)ish"
                        + "|(?:Americ|Germ|Mexic|Kore|Afric|Europe)an|(?:Ital|Ind|Canad|Russ|Austral|Austr|Brazil|Niger|As"
                        + "|Ukrain|Norweg|Belg|Egypt)ian|French|Dutch|Swiss|Greek|Czech|Thai|Catholic|Muslim|Hindu|\\p{Lu}{2,}");
    }

    private static boolean isTool(String name) {
        return Clauses.isATool(name) || PRODUCT.matcher(name).matches();
    }

    /** One end of a move tells what the other is. */
    private static boolean isChangeOfTools(String clause) {
        return clause.contains("moved")
                && (OF_TOOLS.matcher(clause).find()
                        || MOVE.matcher(clause)
                                .results()
                                .anyMatch(move -> isTool(move.group(1)) || isTool(move.group(2))));
    }
}
