package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import dev.memwarden.engine.index.Terms;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Events that end a statement with which they share no word, as "I retired" ends "I'm a nurse at Elm Clinic". */
final class LifeEvents {
    private static final String WRITER =
            "(?:\\b(?:[Ii]|[Ww]e|[Uu]ser)(?:'ve|'m|'re| have| has| am| is| are)?|^\\W*(?=[JFRMGSQ]))"
                    + "(?: ?(?i:just|finally|recently|now|officially|actually|already|since))* ?";
    private static final String SELF =
            "\\b(?:[Ii]|[Uu]ser)(?:'m| am| is|'ve been| have been)?(?: currently| now| still)? ";
    private static final String MY = "\\b(?:[Mm]y|[Uu]ser's) (?:current |new )?";
    private static final String PLACE = "(?:the )?\\p{Lu}\\p{Ll}+\\b(?! ?\\d)";
    private static final String JOB = "(?:[\\p{L}-]+ ){0,2}\\p{L}+(?:er|or|ist|ian|ant|ect|nurse|chef|lead|ic|yst)\\b";
    private static final String WORK =
            SELF + "(?:(?:works?|working|employed|teach(?:es)?)(?: \\w+)? (?:at|for|as)\\b|(?:an?|the) " + JOB
                    + " (?:at|for|with)\\b)|" + MY + "(?:employer|job|workplace|day job) is";
    private static final String TRADE =
            SELF + "an? (?!vegetarian|\\w+ (?:fan|lover|learner|person)|beginner|father|mother|member|runner)" + JOB;
    private static final String HOME =
            "(?:" + SELF + "|\\b[Ww]e(?:'re)? )(?:lives?|living|based|located|resides?) in\\b|" + MY
                    + "(?:home|flat|apartment|house|city) is\\b|" + WRITER + "(?i:moved|relocated) to " + PLACE;

    private static final Pattern SAYS_OF_WORK = Pattern.compile(WORK + "|" + TRADE);
    private static final Pattern SAYS_OF_HOME = Pattern.compile(HOME);
    private static final Pattern ASKS_OF_WORK = Cues.words(
            "(?:my|user's) (?:job|employer|profession|occupation|career|work)|(?:I|user) (?:still )?(?:work|employed)|for a living");
    private static final Pattern ASKS_OF_HOME =
            Cues.words("(?:my|user's) (?:city|town|home|location)|(?:I|user) (?:still )?(?:live|based)|near me");

    /**
     * @param terms words of which the event has one
     * @param namesWhatFollows whether a name in it is the new employer or home, and so confirms a statement that has it
     */
    private record Event(Pattern happened, Pattern ends, String terms, boolean namesWhatFollows) {
        Event(String happened, String ends, String terms, boolean namesWhatFollows) {
            this(Pattern.compile(happened), Pattern.compile(ends), terms, namesWhatFollows);
        }
    }

    private static final List<Event> EVENTS = List.of(
            new Event(
                    WRITER
                            + "(?i:retired(?! (?:the|our|a|an|that|it)\\b)(?! (?-i:\\p{Lu}))|(?:quit|left|lost) (?:my|his|her|their) job|resigned"
                            + "|(?:got|was|been) (?:fired|laid off|made redundant)|unemployed|took (?:early )?retirement|(?:no longer|stopped) work(?:ing)?(?=[,.!]|$)|went freelance|(?:changed|switched) careers?)\\b",
                    WORK + "|" + TRADE,
                    "retired retirement quit left lost resigned fired laid redundant unemployed freelance career",
                    false),
            new Event(
                    WRITER
                            + "(?:(?i:started|got|took|accepted|landed) (?:a |my )?(?:new )?(?:job|role|position|working) (?:at|with|for|as)"
                            + "|(?i:joined|started at|was hired by) \\p{Lu}|(?i:changed|switched) jobs|works? (?:at|for) .*\\bnow|now works? (?:at|for))"
                            + "|\\b[Mm]y new (?:job|employer)|^\\W*I(?:'m| am) (?:at|with) \\p{Lu}\\p{L}+ (?:now|these days)\\W*$",
                    WORK,
                    "job role position joined hired started employer",
                    true),
            new Event(
                    "^(?!.*\\b(?:[Ww]e(?:'ve)?(?: \\w+)? moved to(?!.*\\b(?:house|flat|apartment|family|kids)\\b)|for (?!work|good|a new|the new)|as (?:my|our))).*"
                            + WRITER
                            + "(?i:moved|relocated|emigrated|settled)(?: house| back| over| from \\p{L}+)? (?:to|in) "
                            + PLACE + "|" + WRITER
                            + "(?:lives?|living|based) in .*\\b(?:now|these days)|\\b[Mm]y home is .*\\bnow|\\b[Nn]ow (?:I )?(?:lives?|living|based) in|I(?:'m| am) in \\p{Lu}\\p{L}+ now\\b.*\\bmoved",
                    HOME,
                    "moved relocated emigrated settled live based",
                    true),
            new Event(
                    "\\b(?:I|[Ww]e|[Uu]ser)(?:'re|'m|'ve| are| am| is| have| got| just| finally| now)* (?:divorced|widowed|(?:separated|broke up|split up|single)(?=\\W*$| (?:last|in \\p{Lu}|with|now|again|recently)))"
                            + "|\\b[Mm]y divorce\\b",
                    MY
                            + "(?:wife|husband|spouse|partner|girlfriend|boyfriend|fianc\\p{L}+)(?:'s name)? is (?:called )?\\p{Lu}|"
                            + SELF + "(?:married|engaged|dating)|is my (?:wife|husband|partner|girlfriend|boyfriend)",
                    "divorced divorce separated broke split widowed single",
                    false),
            new Event(WRITER + "(?:got|was|been) promoted to", TRADE + "|" + SELF + "works? as", "promoted", false),
            new Event(
                    WRITER + "(?i:graduated|dropped out)",
                    SELF + "(?:an? (?:\\w+ )?student|stud(?:y|ies|ying))",
                    "graduated dropped",
                    false));

    private LifeEvents() {}

    static boolean ends(Clause later, Clause earlier) {
        // "I moved to Django" is no change of home.
        return earlier.lifeEvents().stream()
                        .map(EVENTS::get)
                        .anyMatch(event -> event.happened.matcher(later.text()).find()
                                && !(event.namesWhatFollows && sharesAName(later, earlier)))
                && Stream.of(later, earlier)
                        .flatMap(clause -> clause.words().stream())
                        .noneMatch(word -> word.isATool() && !is(word.after(), "at|for"));
    }

    static boolean tellsOfOne(String text) {
        return EVENTS.stream().anyMatch(event -> event.happened.matcher(text).find());
    }

    /** "What is my job?" shares no word with its answer either. */
    static boolean areAskedAbout(Clause statement, Clause question) {
        return (ASKS_OF_WORK.matcher(question.text()).find()
                        && SAYS_OF_WORK.matcher(statement.text()).find())
                || (ASKS_OF_HOME.matcher(question.text()).find()
                        && SAYS_OF_HOME.matcher(statement.text()).find());
    }

    private static boolean sharesAName(Clause later, Clause earlier) {
        return later.words().stream()
                .filter(word -> word.kind().equals(Word.NAME) && !word.former())
                .anyMatch(name ->
                        earlier.words().stream().anyMatch(word -> word.term().equals(name.term())));
    }

    /** The index terms of the events that would end it. */
    static List<String> searchTerms(Clause earlier) {
        return earlier.lifeEvents().stream()
                .flatMap(event -> Terms.distinct(EVENTS.get(event).terms).stream())
                .toList();
    }

    /** The numbers of the events that would end a statement. */
    static List<Integer> thatEnd(String text) {
        return IntStream.range(0, EVENTS.size())
                .filter(event -> EVENTS.get(event).ends.matcher(text).find())
                .boxed()
                .toList();
    }
}
