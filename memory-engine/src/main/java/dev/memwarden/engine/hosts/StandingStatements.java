package dev.memwarden.engine.hosts;

import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.corrections.Clauses;
import dev.memwarden.engine.corrections.Comparison;
import dev.memwarden.engine.knowledge.RuleExtractor;
import dev.memwarden.engine.text.Sentences;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Picks out what holds wherever the user works: rules for every project, and what they say about themselves. It errs
 * towards leaving a sentence in its project, since one that is shared by mistake shows up in all the others.
 */
final class StandingStatements {
    private static final int LONGEST_SENTENCE = 300;
    private static final int MOST_PER_TURN = 8;

    private static final String OPENING =
            "^\\W*(?:(?:please|also|and|but|oh|ok|okay|so|btw|by the way|fyi|note|remember|personally|actually"
                    + "|in general|from now on|going forward|just so you know|for the record|heads up|keep in mind|(?:big |some |sad )?news|update"
                    + "|correction|one more thing|unrelated|(?:for )?future reference|important|these days|sorry|no)(?: that)?\\W+)*";
    private static final String ADVERBS =
            "(?:(?:always|usually|generally|really|strongly|much|personally|now|just|finally|recently"
                    + "|actually|also|no longer|not|don't|do not|have|severely|very|slightly|mildly) )*";
    private static final Pattern ABOUT_THE_USER = Pattern.compile(
            OPENING
                    + "(?:i " + ADVERBS
                    + "(?:prefer|like|love|dislike|hate|live|speak|go by|retired(?! (?:the|our|an?)\\b)|work (?:at|for|as|part|remotely|from)"
                    + "|(?:quit|left|lost) my job|(?:started|got|took) a (?:new )?job|got (?:married|divorced)|relocated|can't (?:eat|see|hear)|(?:eat|drink))"
                    + "|i (?:always|never) (?:use|want|write|eat|drink|work)"
                    + "|i am " + ADVERBS
                    + "(?:an? )?(?:vegetarian|vegan|pescatarian|left.handed|based in|retired|married|divorced|from \\w+\\W*$)"
                    + "|(?:always )?(?:call me|address me|answer me|reply to me|talk to me)|always (?:answer|reply|respond) in"
                    + "|my (?:new |current )?(?:name|pronouns|time ?zone|native language|favou?rite|preferred|preference|birthday|working hours|wife|husband|partner))\\b");
    /** What can do harm if it is forgotten counts wherever it stands in a sentence. */
    private static final Pattern OF_HEALTH = Pattern.compile(
            "\\b(?:i(?! (?:added|wrote|built|made|fixed|need|want)\\b)|my|ich)\\b(?: [\\w'-]+){0,5}? (?:allerg(?:ic|y|ies|isch)|intoleran(?:t|ce)|c(?:o)?eliac|diabet(?:ic|es)"
                    + "|epilep(?:sy|tic)|asthma|(?:red.green )?colou?r.?blind\\w*|dyslexi[ac]|adhd|rsi|migraines|low vision|deaf|hard of hearing|screen reader|wheelchair)\\b"
                    + "(?! (?:field|table|column|form|page|filter|list|model|module|feature|data|test|api|endpoint|component|label)s?\\b)");

    private static final Pattern MOVED_HOUSE = Pattern.compile(
            "(?:\\bI|[Uu]ser)(?:'ve| have| has)?(?: just| recently)? moved (?:house |from \\p{L}+ )?to \\p{Lu}");
    private static final Pattern ABOUT_THE_WORK =
            Pattern.compile("\\b(?:this|these(?! days)|those|it|we|our|branch|for now|today)\\b"
                    + "|(?:like|love|hate|prefer) (?:that|how|what|the|option|your)\\b|[/\\\\`]");
    private static final Pattern THIS_PROJECT = Pattern.compile(
            "\\b(?:here(?! on)|(?:th(?:is|at|e)|our) (?:\\w+ )?(?:project|repo|repository|codebase|one|app|service))\\b|\\[credential|\\?\\W*$");
    private static final String PLACES = "(?:projects?|repos?|repositor(?:y|ies)|codebases?|workspaces?)";
    private static final Pattern EVERYWHERE = Pattern.compile(
            "\\b(?:(?:in|for|on|to|across|with) (?:all|every|any|each)(?: of)?(?: my| our)?(?: other| future| single)? "
                    + PLACES
                    + "(?! (?:files?|folders?|settings|pages?)\\b)|^\\W*(?:all|every)(?: of)?(?: my| our)? " + PLACES
                    + "|across (?:my |our )?" + PLACES
                    + "|(?:no matter|regardless of|whatever|whichever)(?: the| which| what)? " + PLACES
                    + "|wherever (?:i|we)\\b|(?:whatever|anything) (?:i|we)(?:'re| am| are)? work"
                    + "|(?:global|general|standing|universal) (?:rule|preference|instruction)|as a rule|not (?:just|only) (?:here|(?:in |for )?this \\w+)"
                    + "|(?:applies|goes|holds|always|never|rule|from now on)\\b.*\\b(?:everywhere|anywhere|globally)(?! (?:in|on|else in)\\b)|^\\W*(?:everywhere|globally)"
                    + "|in (?:allen|jedem) (?:meinen )?projekte?n?|dans tous (?:les|mes) projets|en todos (?:los|mis) proyectos|in (?:alle|elk) project(?:en)?)\\b");
    private static final Pattern POINTS_BACK = Pattern.compile("^\\W*(?:and )?(?:that|this|it|same)\\b");

    private StandingStatements() {}

    /** The sentences that follow the user. "That goes for every project" takes the one before it along. */
    static List<String> in(String text) {
        List<String> standing = new ArrayList<>();
        List<String> sentences = Sentences.split(text);
        for (int at = 0; at < sentences.size(); at++) {
            String sentence = sentences.get(at);
            if (sentence.length() > LONGEST_SENTENCE || !stands(sentence)) {
                continue;
            }
            String words = plain(sentence);
            if (at > 0
                    && POINTS_BACK.matcher(words).find()
                    && EVERYWHERE.matcher(words).find()) {
                standing.remove(sentences.get(at - 1));
                sentence = sentences.get(at - 1) + " " + sentence;
            } else if (at + 1 < sentences.size()
                    && words.matches(".*:|(?:\\S+ ){0,5}(?:rule|preference|instruction)(?: for .*)?\\.")) {
                sentence += " " + sentences.get(++at);
            }
            standing.add(sentence);
        }
        return standing.stream().distinct().limit(MOST_PER_TURN).toList();
    }

    /** The sentences that replace one of these standing statements, and are not meant for one project alone. */
    static List<String> correcting(String text, Supplier<List<String>> standing) {
        if (Clauses.of(text).stream().noneMatch(Clause::mayCorrect)) {
            return List.of();
        }
        List<Clause> earlier = standing.get().stream()
                .flatMap(note -> Clauses.of(note).stream())
                .toList();
        return Sentences.split(text).stream()
                .filter(sentence -> sentence.length() <= LONGEST_SENTENCE
                        && !THIS_PROJECT.matcher(plain(sentence)).find())
                .filter(sentence -> !plain(sentence).matches(".*\\b(?:we|our)\\b.*")
                        || Clauses.of(sentence).stream().anyMatch(Clause::isALifeEvent))
                .filter(sentence -> Clauses.of(sentence).stream()
                        .filter(Clause::mayCorrect)
                        .anyMatch(change -> earlier.stream()
                                .anyMatch(old ->
                                        Comparison.of(old, change, () -> 0).ends())))
                .limit(MOST_PER_TURN)
                .toList();
    }

    /** Whether it is a matter of health, or was given as a rule for every project. */
    static boolean isVital(String note) {
        String words = plain(note);
        return isOfHealth(words) || EVERYWHERE.matcher(words).find();
    }

    private static boolean stands(String sentence) {
        String words = plain(sentence);
        boolean everywhere = EVERYWHERE.matcher(words).find();
        String rest = EVERYWHERE.matcher(words).replaceAll("");
        if (THIS_PROJECT.matcher(rest).find()
                && !(everywhere && rest.matches("(?!.*\\[credential).*[^?]"))
                && !isOfHealth(rest)) {
            return false;
        }
        return everywhere
                || isOfHealth(rest)
                || (!ABOUT_THE_WORK.matcher(rest).find()
                        && (ABOUT_THE_USER.matcher(rest).find() || movedHouse(sentence)));
    }

    private static boolean isOfHealth(String words) {
        return OF_HEALTH.matcher(words).find() && !words.matches(".*(?:\\bif i\\b|\\[credential|^\\W*am i\\b).*");
    }

    private static boolean movedHouse(String sentence) {
        return MOVED_HOUSE.matcher(sentence).find()
                && new RuleExtractor()
                        .extract(sentence, Instant.EPOCH).stream()
                                .anyMatch(claim -> claim.relation().equals("lives_in"));
    }

    /** In lower case and the first person, as an agent's note about "the user" is not. */
    private static String plain(String sentence) {
        return sentence.toLowerCase(Locale.ROOT)
                .replace('’', '\'')
                .replaceAll("\\b(?:the )?user's\\b", "my")
                .replaceAll("^(?:the )?user is\\b|\\bi'm\\b", "i am")
                .replaceAll("^(?:the )?user has\\b|\\bi've\\b", "i have")
                .replaceAll("^(?:the )?user ((?:always |never |now )?\\w+?)s?\\b", "i $1");
    }
}
