package dev.memwarden.engine.knowledge;

import static dev.memwarden.engine.knowledge.Claim.Stance.BEGAN;
import static dev.memwarden.engine.knowledge.Claim.Stance.DENIED;
import static dev.memwarden.engine.knowledge.Claim.Stance.ENDED;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.GROUP;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.KINDS;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.NAME;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.NAMES;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.THING;
import static dev.memwarden.engine.knowledge.PhraseRule.Shape.THINGS;
import static dev.memwarden.engine.knowledge.PhraseRule.holds;

import java.util.List;
import java.util.stream.Stream;

/** The vocabulary of the rule-based extractor. Of the rules for one relation, the first that finds an object counts. */
final class Rules {
    static final String RELATIVES = "wife|husband|spouse|partner|girlfriend|boyfriend|fianc[eé]e?|mother|mom|mum|father"
            + "|dad|sister|brother|son|daughter|aunt|uncle|cousin|niece|nephew|grandmother|grandma|grandfather|grandpa"
            + "|best friend|friend|colleague|coworker|boss|manager|neighbou?r|roommate|doctor|dentist|landlord|assistant";
    static final String PETS = "dog|puppy|pup|cat|kitten|rabbit|hamster|guinea pig|parrot|turtle|tortoise|snake|horse";

    private static final String BE = "(?:am|is|are)";
    private static final String HAVE = "(?:have|has)(?: got)?";
    private static final String ONGOING = "(?:" + BE + "|(?:have|has) been)";
    private static final String A_JOB = "an? (?:new )?(?:job|position|role|internship)";
    private static final String AS_SOMETHING = "(?: as an? [\\p{L} -]{2,40}?)?";
    private static final String MOVED = "(?:moved|relocated|emigrated)(?: back| over| out| house)?";
    private static final String COUNT = "(?:an?|" + Quantity.NUMBER + ")";
    private static final String DIVORCED = "(?:" + BE + "|got) divorced from|divorced";
    private static final String JOB =
            "((?:(?!(?:big|huge|good|great|bad|terrible|of|to|for|the|and|an?|no|not|former|future|aspiring) )[\\p{L}-]+ ){0,3}"
                    + "(?:engineer|developer|programmer|designer|manager|teacher|nurse|doctor|lawyer|accountant|analyst"
                    + "|scientist|student|writer|artist|architect|chef|consultant|researcher|professor|pharmacist|dentist"
                    + "|journalist|photographer|electrician|plumber|mechanic|pilot|paramedic|therapist|librarian|musician"
                    + "|officer|director|administrator|technician|carpenter|surgeon|physician|translator|baker|editor))";
    private static final String SPORT_OR_INSTRUMENT = "(?:the )?(guitar|piano|violin|cello|drums|bass|flute|clarinet"
            + "|saxophone|trumpet|ukulele|tennis|football|soccer|basketball|baseball|volleyball|golf|chess|hockey"
            + "|rugby|cricket|badminton|squash|video games|board games)";
    private static final String PASTIME = "(camping|hiking|skiing|surfing|fishing|kayaking|swimming|climbing|biking"
            + "|cycling|sailing|bowling|skydiving|snorkell?ing|diving|skating|rock climbing|horseback riding)";

    private static final List<PhraseRule> PLACES = List.of(
            holds(
                    "(?:lives?|resides?|" + ONGOING
                            + " (?:living|based|settled)|(?:have|has) lived(?=.* (?:since|for) )) in",
                    "lives_in",
                    NAME),
            holds(
                    "lives? (?:with (?:my|his|her) \\p{L}+|alone|in an? [\\p{L} ]{2,20}?) in|lives? in (?:downtown|central|north|south|east|west)",
                    "lives_in",
                    NAME),
            PhraseRule.of("left", "lives_in", NAME, DENIED),
            PhraseRule.of(MOVED + "(?: from [^!?]{1,50}?)? to|settled in", "lives_in", NAME, BEGAN),
            PhraseRule.of(
                    MOVED + "(?: to [^!?]{1,50}?| here| away)? from|moved out of|lived in|was living in",
                    "lives_in",
                    NAME,
                    ENDED),
            holds(BE + "(?: originally)? from|comes? from", "comes_from", NAME),
            holds("grew up in", "grew_up_in", NAME),
            holds("was born(?: and raised)? in", "born_in", NAME));

    private static final List<PhraseRule> WORK = List.of(
            holds(
                    "(?:works?|" + ONGOING + " (?:working|employed)|(?:have|has) worked(?=.* (?:since|for) ))"
                            + "(?: remotely| from home| (?:full|part)[- ]time)?"
                            + AS_SOMETHING + " (?:at|for|by)",
                    "works_at",
                    NAME),
            holds(BE + " (?:an?|the) " + JOB + "(?<!student) (?:at|for)", "works_at", NAME),
            PhraseRule.of(
                    "(?:started|began) (?:working|work|" + A_JOB + ")" + AS_SOMETHING + " (?:at|for|with)|started at"
                            + "|(?:got|took|accepted|landed) " + A_JOB + AS_SOMETHING
                            + " (?:at|with)|(?:was|got) hired (?:at|by)"
                            + "|(?:switched|changed) jobs(?: from [^,.]{1,50}?)? to|left [^,.]{1,40} to join",
                    "works_at",
                    NAME,
                    BEGAN),
            PhraseRule.of("joined(?= " + Phrases.NAME + "(?: as | ?[.!,]| ?$| ¤))", "works_at", NAME, BEGAN),
            PhraseRule.of(
                    "(?:quit|left|lost) (?:my|his|her) job" + AS_SOMETHING
                            + " at|(?:resigned|retired) from|worked (?:at|for)"
                            + "|(?:was|got) (?:fired|laid off) (?:from|by)|quit",
                    "works_at",
                    NAME,
                    ENDED),
            holds("(?:works?|" + ONGOING + " working)(?: (?:at|for|in) [^,.]{1,40}?)? as an?", "works_as", THING),
            holds(
                    BE + " an? " + JOB + "(?= ?[.,!]| ?$| (?:at|in|for|and|by|with|from|who|now|based|living) ?)",
                    "works_as",
                    GROUP),
            PhraseRule.of("(?:quit|left|lost) (?:my|his|her) job as an?|worked as an?", "works_as", THING, ENDED),
            PhraseRule.of(
                    "(?:was|got) promoted to|(?:got|took|started|landed) " + A_JOB + " as an?",
                    "works_as",
                    THING,
                    BEGAN),
            holds(
                    "(?:study|studies|" + BE + " studying|" + BE + " a student)(?: [^,.]{1,30}?)? at",
                    "studies_at",
                    NAME),
            holds("study|studies|" + ONGOING + " (?:studying|majoring in)", "studies", THING),
            PhraseRule.of("left|stopped working (?:at|for)", "works_at", NAME, DENIED),
            PhraseRule.of(
                    "(?:quit (?:my|his|her) job|(?:was|got) (?:fired|laid off)|" + BE + " (?:unemployed|retired))"
                            + "(?= ?[.!]| ?$| ¤ ?[.!]?$| now)",
                    "works_at",
                    PhraseRule.Shape.ANY,
                    DENIED),
            holds("works? in \\p{L}+ (?:at|for)", "works_at", NAME),
            holds("works? (?:at|for)(?= an? )", "works_at", THING),
            holds("graduated from", "graduated_from", NAME),
            holds(ONGOING + " working on", "working_on", THING),
            holds("reports? to", "manager", NAME));

    private static final List<PhraseRule> PERSON = List.of(
            holds("(?:" + BE + "|turned) (\\d{1,3})(?: years old|(?= ?[.!,](?!\\d)| ?$| ¤))", "age", GROUP),
            holds(BE + " (?:called|named)", "name", NAME),
            holds("go(?:es)? by", "nickname", NAME),
            holds(BE + " married to|(?:got )?married(?: to)?", "spouse", NAME),
            PhraseRule.of(DIVORCED, "spouse", NAME, DENIED),
            PhraseRule.of(DIVORCED, "wife", NAME, DENIED),
            PhraseRule.of(DIVORCED, "husband", NAME, DENIED),
            holds("takes? (\\d+(?:\\.\\d+)? ?(?:mg|mcg|ml) (?:of )?\\p{L}{4,})", "takes", GROUP),
            holds(
                    BE + " (?:severely |very |highly |mildly )?allergic to|" + HAVE + " an allergy to",
                    "allergic_to",
                    THINGS),
            holds(
                    HAVE + " an? (?:severe |mild |bad )?(?!severe|mild|bad)(\\p{L}+(?: nut)?) allergy",
                    "allergic_to",
                    GROUP),
            holds(BE + " (lactose|gluten)[ -]intolerant", "intolerant_to", GROUP),
            holds(
                    "(?:" + ONGOING
                            + "|became|went|turned|eats?|keeps?|follows?)(?: on)?(?: an?)?(?: strict)? (vegan|vegetarian|pescatarian|keto|paleo|gluten-free|dairy-free|halal|kosher)"
                            + "(?= ?[.,!]| ?$| (?:diet|and|now|since|for|so|but|again|too|any ?more|any longer|¤))",
                    "diet",
                    GROUP),
            holds("speaks?(?: fluent)?|" + BE + " fluent in", "speaks", NAMES),
            holds(
                    HAVE + " (" + COUNT + " (?:(?:little|young|older|younger|new|\\p{L}+(?= dog| cat)) )?(?:" + PETS
                            + "|kid|child|children|son|daughter|brother|sister|sibling|grandchild|grandchildren"
                            + "|(?<!\\ba )(?<!new )(?:car|bike|employee))s?)(?! ?(?:of|allergy|person|-))",
                    "has",
                    GROUP),
            holds(
                    HAVE + " (diabetes|type [12] diabetes|asthma|ADHD|epilepsy|migraines|arthritis|co?eliac disease)",
                    "has",
                    GROUP),
            holds("drives?(?= an? )", "drives", THING),
            holds(
                    "owns?|runs?(?= (?:an?|my own) [^,.]{0,30}(?:business|company|shop|store|studio|bakery|agency))",
                    "owns",
                    THING),
            holds(BE + " (?:an? member|(?:a )?part) of(?= an? | the \\p{Lu}| \\p{Lu})", "member_of", THING),
            holds(BE + " (?:afraid|scared|terrified) of", "afraid_of", KINDS));

    private static final List<PhraseRule> TASTES = List.of(
            holds(
                    "(?:loves?|likes?|enjoys?|adores?)(?: to(?= (?:read|cook|travel|swim|run|paint|dance|hike|write|bake|sing|play)\\b))?"
                            + "|" + ONGOING
                            + " (?:really |super |very |so )?(?:into|hooked on|passionate about|fond of|keen on|obsessed with|an? (?:big |huge )?fan of)"
                            + "|(?:have|has) (?:always )?loved",
                    "likes",
                    KINDS),
            holds("hates?|dislikes?|detests?|cannot stand", "dislikes", KINDS),
            holds(
                    "prefers? (?!it\\b|th(?:at|is)\\b|not\\b)([\\p{L}\\d+# -]{1,30}? (?:over|to|rather than|instead of) [\\p{L}\\d+#-]+(?: [\\p{L}-]+)?)(?= ?[.,!]| ?$| (?:for|when|in|because|and) )",
                    "prefers",
                    GROUP),
            holds(
                    "prefers? (to (?!not\\b)[\\p{L}\\d+# -]{3,50}?)(?= ?[.,!]| ?$| (?:because|since|so|but) )",
                    "prefers",
                    GROUP),
            holds("prefers?", "prefers", THINGS),
            holds(BE + " (?:really |very )?interested in", "interested_in", KINDS),
            holds("uses?|" + ONGOING + " using|(?:codes?|programs?|develops?) in", "uses", KINDS),
            PhraseRule.of("(?:switched|migrated)(?: over)?(?: from [^,.]{1,40}?)? to", "uses", THING, BEGAN),
            PhraseRule.of("(?:switched|migrated) from|stopped using", "uses", THING, ENDED),
            holds("(?:plays?|" + ONGOING + " playing) " + SPORT_OR_INSTRUMENT, "plays", GROUP),
            holds("(?:plays?|" + ONGOING + " playing) for", "plays_for", NAME),
            holds(
                    "(?:do|does|practi[sc]es?|" + ONGOING
                            + " (?:doing|practi[sc]ing)) (yoga|pilates|karate|judo|kickboxing|meditation|pottery|ballet|taekwondo|weight training|strength training|charity work|volunteer work)",
                    "practises",
                    GROUP),
            holds(ONGOING + " learning(?: (?:how )?to (?:play|speak))?", "learning", THING),
            holds(ONGOING + " reading", "reading", THING),
            holds("teach(?:es)?", "teaches", KINDS),
            holds("collects?", "collects", KINDS),
            holds("drinks?", "drinks", KINDS),
            holds("eats?", "eats", KINDS),
            PhraseRule.of("(?:stopped|quit|gave up) drinking", "drinks", KINDS, DENIED),
            PhraseRule.of("(?:stopped|quit|gave up) eating", "eats", KINDS, DENIED),
            holds(
                    BE
                            + " an? (?:big |huge |massive )?(?!big|huge|massive)([\\p{L}-]+(?: \\p{Lu}\\p{L}+)?) (?:fan|lover)(?! of)",
                    "likes",
                    GROUP),
            holds(
                    HAVE
                            + "(?= an? [^,.]{0,25}(?:collection|garden|car|bike|degree|blog|channel|guitar|piano|house|flat|apartment|tattoo)\\b)",
                    "has",
                    THING),
            holds("(?:have|has) been (?:working on|writing|building)", "working_on", THING),
            holds("(?:have|has) been (?:loving|enjoying|getting into|exploring)", "likes", KINDS),
            holds("loved(?= (?:reading |watching )?\")(?: reading| watching)?", "likes", THING),
            holds(ONGOING + " writing(?= an? | my )", "writing", THING),
            holds(ONGOING + " (?:playing)(?= \"| \\p{Lu}| an? )", "plays", THING),
            holds(ONGOING + " watching(?= \"| \\p{Lu})", "watching", THING),
            holds(ONGOING + " taking(?= [^,.]{0,25}(?:class|classes|lessons|course)\\b)", "takes", THING),
            holds(ONGOING + " (?:training|preparing) for", "training_for", THING),
            holds(
                    "(?:have|has) been (running|swimming|painting|hiking|baking|cooking|gardening|dancing|gaming|volunteering|knitting|meditating|cycling|surfing)"
                            + "(?= ?[.,!¤]| ?$| (?:a lot|lately|more|since|for|and|recently)\\b)",
                    "practises",
                    GROUP),
            holds("(?:volunteers?|" + ONGOING + " volunteering) (?:at|for|with)", "volunteers_at", THING));

    private static final List<PhraseRule> EVENTS = Stream.concat(
                    Stream.of(
                            PhraseRule.of(
                                    "(?:went|took (?:my|the|our) \\p{L}+) " + PASTIME + "(?! trip)",
                                    "went",
                                    GROUP,
                                    BEGAN),
                            event(
                                    "went (?:back |out |down )?to(?= an? | the | my | this | \\p{Lu}| (?:church|college|school|university))"
                                            + "|(?:travell?ed|flew|drove) to|(?:took|went on|had) an? (?:\\p{L}+ ){0,2}trip(?: ¤)? to"
                                            + "|took (?:my|the|our) \\p{L}+ to(?= an? | the | \\p{Lu})",
                                    "went_to"),
                            event("went (?:on|for)(?= an?(?:other)? | this )", "went_on"),
                            event(
                                    "had(?= an? (?:\\p{L}+ ){0,2}(?:interview|picnic|party|dinner|meeting|accident|injury|operation|baby|barbecue|wedding|concert|reunion|game|match|tournament|session|event|get-together|gathering|flood|setback|lunch|night)\\b)",
                                    "had"),
                            event("got (?:accepted|admitted) (?:for|to|into)", "was_accepted_for"),
                            event("got (?:back|home) from|(?:came back|returned) from", "returned_from"),
                            event(
                                    "(?:got|received)(?= (?:an?|some) (?:\\p{L}+ )?(?:new|job|promotion|award|medal|prize|tattoo|letter|offer|certificate|degree|scholarship|"
                                            + PETS + ")\\b| my (?:\\p{L}+ )?(?:degree|diploma|licen[cs]e)\\b)",
                                    "got"),
                            event("(?:took part|participated|competed) in|entered(?= an? )", "took_part_in"),
                            event("passed(?= (?:an?|the|my) [^,.]{0,30}(?:exam|test|interview))", "passed"),
                            event("tried(?: out)?(?= an? | this | \\p{L}+ing )", "tried"),
                            event(
                                    "made(?= (?:an?|this|some) )(?! \\S+ (?:for|to|with|in|on|at|happen|work)\\b)",
                                    "made"),
                            event("(?:saw|found|discovered)(?= (?:an?|this) (?:\\p{L}+ )?new )", "discovered"),
                            event(
                                    "saw(?= (?:an?|the|this) [^,.]{0,30}(?:film|movie|show|concert|play|band|exhibition)\\b| \")",
                                    "watched"),
                            event("played(?= (?:an?|some|this) | \\p{Lu}| \")", "played"),
                            event("saw(?= an? | this | some )", "saw"),
                            event("found(?= an? | this | some )", "found"),
                            event(
                                    "got(?= an? | this )(?! an? (?:question|lot|few|bit|little|feeling|pic|photo))",
                                    "got"),
                            event("(?:talked|spoke|chatted) (?:to|with)(?= an? | my | this | \\p{Lu})", "talked_to"),
                            event("(?:teamed up|collaborated|partnered) with", "worked_with"),
                            event("lost(?= my (?:job|" + RELATIVES + "|" + PETS + ")\\b)", "lost"),
                            event("visited|(?:have|has) been to", "visited"),
                            event("bought|purchased", "bought"),
                            event("finished reading", "read"),
                            event("finished (?:watching|seeing)", "watched"),
                            event("finished(?: up)?|completed|wrapped up", "finished"),
                            event("(?:started|took up|began)(?! \\p{L}+ing \"| to | feeling| thinking)", "started"),
                            event("signed up for|enrolled in", "signed_up_for"),
                            event("volunteered at", "volunteered_at"),
                            event("applied (?:for|to)", "applied_for"),
                            event("performed at", "performed_at"),
                            event("organi[sz]ed", "organised"),
                            event("injured|hurt|sprained|twisted", "injured"),
                            event("joined(?= (?:an?|the|this) )", "joined"),
                            event("ran(?= (?:an?|my|the) [^,.]{0,25}(?:race|marathon|\\d[kK]))", "ran"),
                            event("took(?= an? [^,.]{0,25}(?:class|course|workshop|exam|trip|walk|hike|tour))", "took"),
                            event("met(?: up)?(?: with)?(?= \\p{Lu}| an? | some | my | this )", "met"),
                            event("read(?= \"| (?:an?|this) [^,.]{0,20}(?:book|novel))", "read")),
                    Stream.of(("attended adopted watched won painted wrote opened launched hosted built sold published"
                                            + " baked cooked celebrated donated planted booked created designed developed submitted signed earned explored rescued repaired cleaned delivered distributed collected rewatched hiked climbed scored raised filmed recorded printed produced fixed installed renovated ordered rented led coached taught toured presented")
                                    .split(" ", 0))
                            .map(verb -> event(verb, verb)))
            .toList();

    static final List<PhraseRule> ALL = Stream.of(PLACES, WORK, PERSON, TASTES, EVENTS)
            .flatMap(List::stream)
            .toList();

    private Rules() {}

    private static PhraseRule event(String verb, String relation) {
        return PhraseRule.of(verb, relation, THING, BEGAN);
    }
}
