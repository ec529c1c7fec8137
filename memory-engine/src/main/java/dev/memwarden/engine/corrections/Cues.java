package dev.memwarden.engine.corrections;

import dev.memwarden.engine.index.Terms;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The wording by which a writer says that something has changed, or shows that they do not mean it so. */
public final class Cues {
    private static final String CHANGED = "switched|switching|moved|moving|changed|changing|replaced|replaces|replacing"
            + "|migrated|migrating|upgraded|upgrading|downgraded|bumped|raised|lowered|increased|decreased|reduced"
            + "|extended|shortened|renamed|rebranded|swapped|updated|scaled|postponed|rescheduled|slipped|shifted"
            + "|delayed|relocated|transferred|reassigned|converted|ported|porting|rewrote|rewritten|reverted|rotated"
            + "|doubled|halved|tightened|relaxed|revised|adjusted|corrected|superseded|supersedes|succeeded|promoted"
            + "|became|adopted|inherited|transitioned|consolidated|standardi[sz]ed|relicensed|resized|trimmed|grew|shrank";
    private static final String CHANGE =
            "switch|move|change|replace|migrate|upgrade|downgrade|bump|raise|lower|increase"
                    + "|decrease|reduce|extend|shorten|rename|swap|update|scale|postpone|reschedule|revert|set|turn|cut|drop|push";
    private static final String GIVEN_UP =
            "dropped|dropping|ditched|ditching|abandoned|scrapped|removed|cancell?ed|sold"
                    + "|retired|retiring|deprecated|decommissioned|uninstalled|dumped|killed|axed|banned|discontinued|sunset|reversed";
    private static final String OF_LATE = "now|nowadays|currently|lately|henceforth|jetzt|nun|inzwischen|mittlerweile"
            + "|maintenant|d[eé]sormais|dor[eé]navant|ahora|voortaan|nu|adesso|agora|teraz";
    private static final String OPENING =
            "^\\W*(?:(?:ok|okay|so|and|also|oh|please|let's|now|then|just|can you|could you)\\b\\W*)*";

    static final Set<String> VERBS = Set.copyOf(List.of((CHANGED + "|" + GIVEN_UP).split("\\|")));

    static final Set<String> INFINITIVES = Set.copyOf(List.of(CHANGE.split("\\|")));

    /** The index terms of which a memory that announces a change nearly always has one. */
    public static final List<String> TERMS = List.copyOf(Terms.distinct(String.join(" ", CHANGED, GIVEN_UP, OF_LATE)
                    .replaceAll("\\[(.).]|l\\?", "$1")
                    .replace('|', ' ')
            + " instead actually anymore longer correction forward onwards took over new meant scratch forget gone left"
            + " stop quit gave rid rather back since effective starting days decided agreed wrong died passed divorced"
            + " joined set make statt sofort"));

    private static final Pattern STRONG = words(
            CHANGED + "|" + GIVEN_UP + "|" + OPENING + "(?:" + CHANGE + ")\\b.*\\b(?:to|with|for|by)"
                    + "|(?:to|we|we'll|will) (?:" + CHANGE
                    + ")\\b.*\\b(?:to|with)|instead|rather .{0,30}than|no longer|any ?more|no more"
                    + "|from (?:now|here|today|tomorrow|this \\w+|next \\w+)|going forward|onwards?|in (?:the )?future|as of|effective"
                    + "|(?:t(?:ook|akes?|aking|aken)|hand(?:ed|s|ing))\\b.{0,30}\\bover|(?:went|gone|going|goes|go|are|is|'re|'m|'s|rolled) back (?:to|on)"
                    + "|(?:went|gone|is|are|'s|pushed|brought|turned|dial+ed|put|cut)\\b.{0,40}\\b(?:up|down|back|forward|out) (?:to|from)|(?:pushed|cut)\\b.{0,40}\\bto"
                    + "|correction|an extension|change of plans?|scratch (?:that|the)|i meant|(?:was|were|got (?:it|that)) wrong|misspoke|my (?:mistake|bad)"
                    + "|on second thoughts?|never ?mind|make (?:it|that)|^\\W*update(?=:)|^\\W*no(?=[,.!])|turns out|after all|t(?:ook|aken) (?:on|\\S+'s place)|the (?:upgrade|migration|move|switch) to|(?:went|gone|going|cut) over to|rebuilt|passe[ds] to|(?:ignore|disregard|forget) (?:what|that|my)"
                    + "|statt|anstatt|ab sofort|nicht mehr|ge[aä]ndert|gewechselt|umgestellt|ersetzt|[uü]bernommen|au lieu d|remplac[eé]|en (?:vez|lugar) de|cambi\\p{L}+");
    private static final Pattern WEAK = words("(?<!for |right |by |until |just )(?:" + OF_LATE
            + ")|these days|actually|finally|^\\W*after the|new(?! york)"
            + "|current|starting|since (?:last|this|yesterday|\\w+day|\\d+)|decided|agreed|settled on|voted|let's (?:go with|use)|going with|went with|from (?:january|february|march|april|may|june|july|august|september|october|november|december)|(?:upgrade|migration|move|switch) is (?:done|finished|complete)"
            + "|(?:we|i)(?:'ll| will) (?:use|go with)|should (?:really )?be|set\\b.{0,40}\\bto");
    /** "Now add a test" is the next request, and no news. */
    private static final Pattern NEXT_STEP = Pattern.compile("(?i)^\\W*(?:(?:ok|okay|and|so|good|great)\\W+)?now,? "
            + "(?!(?:we|i|it|they|the|our|my|that|there|he|she)\\b|\\p{L}+(?:ing|s)\\b)");

    private static final Pattern UNREAL =
            words("if|unless|suppose|supposing|imagine|assuming|hypothetical(?:ly)?|maybe|perhaps"
                    + "|might|could(?! you)|would(?! (?:like|prefer|rather))|consider(?:ing|ed)?|thinking (?:of|about)|wonder(?:ing)?|tempted"
                    + "|(?:plan(?:s|ning)?|hop(?:e|es|ing)|wanted|wants|going|about) to (?!use|be)|some ?day|one day|eventually|wish|whether|in case"
                    + "|decided against|propos(?:ed|es|al)|suggest(?:ed|s)|evaluating|(?:almost|nearly) \\w+ed|rumou?r|for example|kidding|joking"
                    + "|(?:says?|said|claims?|claimed|heard|thinks|reads|according to)(?<!i said)(?<!i say)|apparently|(?:about|explain|describe) (?:how|why)|back in \\d+|years ago|(?:an)?other (?:team|company|project|repo)s?|at my (?:old|last|previous)"
                    + "|(?:not|never|n't|nobody)(?: yet| been| ever| be)* (?:" + CHANGED + "|" + CHANGE + "|" + GIVEN_UP
                    + "|t(?:ake|aken|aking) over)");
    /** A condition that is only a courtesy. */
    private static final Pattern ASIDE = words(
            "(?:(?:let me know|tell me|shout|ping me|sorry) if|in case (?:you|it|that)"
                    + "|if (?:you (?:need|want|can|wonder|care|are wondering|were wondering)|that helps|needed|possible))\\b[^,;]*");
    /** What takes back all that came before it in its sentence. */
    private static final Pattern PROVISO =
            words("if|unless|assuming|hypothetically|kidding|joking|apparently|according to"
                    + "|rumou?r|(?:maybe|perhaps|says?|said|claims?|heard|thinks)(?=\\W*$)");
    /** After one of these the writer speaks for themselves again. */
    private static final Pattern CONCLUSION =
            Pattern.compile("(?i)(?:, so|,? but|;) (?=(?:we|i)\\b|\\p{L}+ (?:is|are)\\b)");

    private static final Pattern QUESTION =
            Pattern.compile("(?i)\\?\\W*$|^\\W*(?:(?:what|which|where|when|why|how|who)\\b(?: \\w+)? )?"
                    + "(?:do|does|did|is|are|was|should|shall|can|will|have|has) (?:i|we|you|it|the|there|our|my)\\b");
    private static final Pattern POLITE_ORDER =
            Pattern.compile("(?i)^\\W*(?:can|could|would|will) you (?:please )?(?:" + CHANGE + "|use)\\b");
    private static final Pattern REQUEST = words(
            OPENING + "(?:add|fix|write|run|check|look|show|tell|explain|make|create|open|try|test"
                    + "|curl|restart|start|read|find|commit|push|rename|move|replace|update|remove|delete|tidy|refactor|implement|help|debug|give|list)");
    private static final Pattern ADDING =
            words("(?<=\\w )also|too(?=\\W*$| now)|as well|in addition|additional(?:ly)?|another|alongside"
                    + "|besides|a second|extra|still|add(?:ed|ing|s)?|auch|aussi|tambi[eé]n");
    /** Of these there can be many at once, so that "now" tells of one more. */
    private static final Pattern MANY = words(
            "speaks?|supports?|accepts?|handles|can(?! be| you)|likes?|loves?|enjoys?|(?<!you )knows?|plays?|reads?|reading"
                    + "|learning|watching|allergic|intolerant|includes?|offers?|(?:has|have) an?(?! new)");

    private static final Pattern PASSING = words(
            "(?:just|only) (?:for|this)|for (?:now|today|tonight|the moment|the demo|a (?:day|week|bit|while))"
                    + "|this (?:once|time|week only)|temporar(?:y|ily)|(?:for|in|on) this (?!project|repo|codebase|one\\b|release)\\w+|while \\w+(?: \\w+)?(?:'s| is| are)"
                    + "|until (?:\\w+ ){1,3}(?:is|are|gets?|returns?)|(?:today|tomorrow|tonight|this \\w+)'s|covering|switch(?:ed)? to (?:the )?\\S+ branch|tr(?:y|ied|ying)|experiment(?:ing)? with|next (?:year|quarter)|soon");
    private static final Pattern NEGATION = words("not|never|no|\\w+n't|cannot|without|avoid|nicht|kein\\w*|pas");

    private static final String UP_TO =
            "(.{1,60}?)(?= (?:to|from|with|by|for|and|but|now|any ?more|because|since|as|so|in|on|at|when|last|after)\\b|[,;:!(]|\\.(?:\\s|$)| [-–—]|$)";
    private static final String SOME_WORDS = "(?:^|[,;:] |\\b(?:and|but|that) )([^,;:]{1,50}?)";
    private static final List<Pattern> CONTRASTS = patterns(
            "\\bfrom (?!now|here|today|tomorrow|this |next )(.{1,50}?) (?:over |back |up |down )?(?:to|into)\\b",
            "\\b(?:(?:over|up|down|away) from|(?:" + CHANGED
                    + "|over)\\b.{0,40}\\bfrom(?! now| here| today)|instead of|rather than|in place of|statt|anstatt|au lieu de|en (?:vez|lugar) de) "
                    + UP_TO,
            "(?:[,(]| and| [-–—]) ?not (?:on |at |in |with )?" + UP_TO,
            "\\bnot (?:on |at |in )?([^,]{1,30}?),? (?:but|it's)\\b",
            "\\b(?:was|were|used to be|previously|formerly) (?:on |at |in )?([^,;]{1,30}?)(?:\\)|[,;]? (?:before|but|and now|now)\\b)",
            "\\b(?:(?:(?:is|are|'s) ?n[o']t|won't be) (?:on |at |in )?(?=\\S+(?: \\S+)?[,;]$)|used to be (?:on |at |in )?)([^,;]{1,30}?)(?:[,;]|$| but)",
            "^\\W*(\\w+[_.]\\S+) is now (?:called )?\\w+[_.]",
            "\\brather \\w+ .{1,30}? than " + UP_TO,
            "([^\\s]{1,40}) ?(?:->|→|=>)",
            "\\bprefer\\w* .{1,30}? over " + UP_TO);
    private static final List<Pattern> ENDINGS = patterns(
            "\\b(?:replac(?:e|ed|es|ing)|swap(?:ped|ping)?(?: out)?|superse(?:des|ded)|succeed(?:s|ed)|traded) (?!by|with|to|from)"
                    + UP_TO,
            "\\brenamed? (?!to|from)" + UP_TO,
            "\\bt(?:ook|aken) (\\S+)'s place",
            "\\bdropped support for " + UP_TO,
            "\\b(?:" + GIVEN_UP
                    + "|quit|g[ai]ve up(?: on)?|given up|got rid of|ripped out|phased out|(?:'re|'m|are|am) done with|forget(?: about)?|scratch"
                    + "|no more|scrap|fed up with|(?:tired|sick) of|out with|stepped down (?:as|from)|(?:we're|we are) off|(?:I|user)(?:'ve| have| has)? left(?= (?-i:\\p{Lu}))|moved (?:off|away from)(?: of)?|stop(?:ped)?(?= \\w+ing)|used to(?! be)) (?!(?:to|from|at|in|last|because|for|and)\\b)"
                    + UP_TO,
            "\\bno longer (?:\\w+ (?=(?:on|at|in|with|for|to) ))?(?:on |at |in |with |for |to )?" + UP_TO,
            "(?:\\bnot|n't) (.{1,60}?) (?:any ?more|any longer)",
            SOME_WORDS + "(?: is| are| was| were| got|'s| has been| have been|,? and has been)(?: now| being)? (?:"
                    + GIVEN_UP
                    + "|replaced|renamed|superseded|gone|dead|history|frozen|obsolete|out(?=\\W*$|,)|no more|shut down|switched off|turned off)\\b",
            SOME_WORDS
                    + " (?:has |have |just )?(?:(?<!\\bI )left(?! (?:a|an|some|it)\\b)|quit|resigned|retired|died|passed away|moved on|stepped down|rebranded)\\b");

    private static final Pattern ENDS_IT =
            words("(?:" + GIVEN_UP + "|replaced|swapped|ripped|got rid of|gave up on|stopped using) (?:it|that|them)");

    private static final Pattern PRESENT =
            words("is|are|runs|listens|uses|use|lives|starts|expires|costs|has|have|defaults");

    private Cues() {}

    /** Whether it says how something is, and does not tell of an event. */
    static boolean isPresent(String clause) {
        return PRESENT.matcher(clause).find();
    }

    static boolean isStrong(String text) {
        return STRONG.matcher(text).find();
    }

    static boolean isWeak(String text) {
        return WEAK.matcher(NEXT_STEP.matcher(text).replaceFirst("")).find();
    }

    /** Whether a clause supposes, reports or denies a change. A doubt reaches forward, and only a proviso reaches back. */
    static boolean isUnreal(String sentence, String clause) {
        int start = sentence.indexOf(clause);
        int end = start + clause.length();
        int from = CONCLUSION
                .matcher(sentence.substring(0, end))
                .results()
                .mapToInt(MatchResult::end)
                .filter(at -> at < start + "but ".length() + 1)
                .max()
                .orElse(0);
        return UNREAL.matcher(ASIDE.matcher(sentence.substring(from, end)).replaceAll(""))
                        .find()
                || PROVISO.matcher(ASIDE.matcher(sentence.substring(0, from) + sentence.substring(end))
                                .replaceAll(""))
                        .find();
    }

    /** Whether it gives up what the clause before it named: "so I swapped it for…". */
    static boolean endsWhatWasNamed(String clause) {
        return ENDS_IT.matcher(clause).find();
    }

    static boolean isQuestion(String clause) {
        return QUESTION.matcher(clause).find() && !POLITE_ORDER.matcher(clause).find();
    }

    static boolean isRequest(String clause) {
        return REQUEST.matcher(clause).find();
    }

    /** Whether it adds to what holds, or confirms it. */
    static boolean adds(String clause) {
        return ADDING.matcher(clause).find();
    }

    static boolean allowsMany(String clause) {
        return MANY.matcher(clause).find() && !clause.contains("only");
    }

    /** Whether it holds for a while or for one case. */
    static boolean isPassing(String sentence) {
        return PASSING.matcher(sentence).find();
    }

    static boolean isNegative(String clause) {
        return NEGATION.matcher(clause).find();
    }

    /** Where it names the value that the new one is set against: "from 8080", "not Friday". */
    static BitSet contrasted(String clause) {
        return found(CONTRASTS, clause);
    }

    /** Where it names what has come to an end: "we dropped Redis", "Henrik left". */
    static BitSet ended(String clause) {
        return found(ENDINGS, clause);
    }

    static Pattern words(String alternatives) {
        return Pattern.compile(
                "(?:\\b|^|(?=n't))(?:" + alternatives + ")(?!\\p{L})", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private static BitSet found(List<Pattern> patterns, String clause) {
        BitSet places = new BitSet();
        patterns.forEach(pattern ->
                pattern.matcher(clause).results().forEach(match -> places.set(match.start(1), match.end(1))));
        return places;
    }

    private static List<Pattern> patterns(String... expressions) {
        return List.of(expressions).stream()
                .map(expression -> Pattern.compile(expression, Pattern.CASE_INSENSITIVE))
                .toList();
    }
}
