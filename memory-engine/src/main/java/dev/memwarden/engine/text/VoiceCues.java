package dev.memwarden.engine.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The phrases by which a writer hands the word to someone else, or takes it back. */
final class VoiceCues {
    /** A cue is looked for in this much of a sentence, which bounds the work of every pattern. */
    private static final int REACH = 400;

    private static final String WRITING =
            "(?:e-?mails?|mails?|messages?|msg|letters?|notes?|texts?|sms|dms?|reviews?|tickets?|complaints?"
                    + "|posts?|tweets?|comments?|threads?|transcripts?|conversations?|chats?|articles?|essays?|stor(?:y|ies)|poems?|lyrics"
                    + "|paragraphs?|passages?|excerpts?|extracts?|snippets?|quotes?|documents?|docs?|files?|pages?|reports?|forms?|cv|r[eé]sum[eé]"
                    + "|bio|biography|profile|applications?|submissions?|feedback|testimonials?|repl(?:y|ies)|responses?|answers?|voicemails?"
                    + "|(?:in|en)quir(?:y|ies)|requests?|outputs?|logs?|results?|contents?|samples?|examples?|templates?|scripts?|dialog(?:ue)?s?"
                    + "|monologues?|speech|interview|statements?|entry|listing|ad|intro(?:duction)?|sentences?|chapters?|scenes?|postcard"
                    + "|memo|minutes|newsletter|diary|survey|words|blurb|caption)";
    private static final String SOME_WORDS = "(?:[\\w'-]++ ){0,3}?";
    private static final String TASK =
            "summari[sz]e|translate|proof-?read|rewrite|rephrase|paraphrase|edit|correct|polish|shorten"
                    + "|improve|review|check|fix|analy[sz]e|classify|critique|grade|read|answer|reply to|respond to|look at|extract [\\w ]{1,40}? from"
                    + "|explain|anonymi[sz]e|redact|format|continue|tidy(?: up)?|clean up|make of|think (?:of|about)|help (?:me )?with|handle";
    private static final String SAID =
            "wrote|writes|said|says|sent|sends|posted|replied|replies|texted|messaged|e-?mailed|asked|asks"
                    + "|answered|commented|reads|returned|printed|shared|submitted|told (?:me|us)";

    private static final String SOMEONE =
            "(?:customer|client|guest|patient|candidate|applicant|tenant|landlord|landlady|neighbou?r"
                    + "|colleague|co-?worker|boss|friend|stranger|reader|buyer|seller|caller|recruiter|pupil|guy|woman|lady|man|person)s?";

    /** These introduce what follows, however the sentence ends. */
    private static final Pattern INTRODUCES = cue(
            "\\b(?:here(?:'s| is| are| comes)|below(?: is| are|'s| you(?:'ll| will| can) (?:find|see))|please find|(?:the )?following (?:is|are)|what follows is|attached is) (?!my |our )"
                    + "(?:what " + SOME_WORDS + "(?<!\\bI )(?:" + SAID + ")|" + SOME_WORDS + WRITING
                    + ")\\b(?! (?:about|on|of) (?:me|myself)| for you)"
                    + "|\\b(?:here(?:'s| is| are)|below is|this is) (?:my|our) " + SOME_WORDS + "\\w+'s " + SOME_WORDS
                    + WRITING + "\\b"
                    + "|\\b(?:this|the following) (?:is|was|came|comes) (?:in |an? " + SOME_WORDS + WRITING
                    + " )?(?:from|by) (?!me\\b)(?:an?|my|our|the(?! heart)|one|(?-i:\\p{Lu}\\w+))\\b"
                    + "|\\bthis is what " + SOME_WORDS + "(?<!\\bI )(?:" + SAID + ")\\b"
                    + "|\\b(?:" + TASK + ") (?:(?:this|these|the following) " + SOME_WORDS
                    + "(?!file|script|doc|page|article|log|report|output|result|template|snippet)" + WRITING
                    + "|the following|the " + WRITING + " below)\\b"
                    + "|\\b(?:summari[sz]e|translate|proof-?read|rewrite|rephrase|paraphrase|reply to|respond to) this\\b"
                    + "|\\b(?:got|received|found|saw|copied) (?:this|the following)(?: " + SOME_WORDS + WRITING
                    + "\\b| (?:from|on|in|online)\\b)"
                    + "|(?<!\\bI )\\b(?:sent|forwarded|wrote|posted|texted|e-?mailed|left|shared|submitted) (?:me |us |in )?(?:this|the following)"
                    + "(?: " + WRITING + "\\b| to (?:me|us)\\b|(?= ?[.:,!]|$))"
                    + "|\\b(?:i'm |i am |i |just |^)(?:past(?:e|ed|ing)|copy-?past(?:e|ed|ing)|forward(?:ed|ing)) (?:it|this|these|below|here|from|in|you|what|(?:an?|the|her|his|their) "
                    + SOME_WORDS + WRITING + ")\\b(?! to (?!you))"
                    + "|\\b(?:forwarded|fwd|copied|pasted) from\\b|\\b" + WRITING
                    + " (?:is|are|follows?) below\\b|\\b(?:says?|reads?|states?) the following\\b|\\bverbatim\\b|\\bthe following (?:\\w+ )?(?:was|were|came|arrived)\\b"
                    + "|\\b(?:someone|somebody|an? \\w+|my \\w+|s?he|they) (?:just )?(?:posted|wrote|shared|submitted|left) this\\b"
                    + "|\\b(?:pasted|copied|quoted|see) below\\b|\\bthe " + WRITING
                    + " (?:reads|says|goes) as follows|\\[pasted"
                    + "|^(?!.*\\b(?:I|we|you|that|it)\\b.*\\bthis\\b).*\\b(?:\\w+ed|put|wrote|sent|left|gave|got|spat|came)(?: me| us| back| up| out)?(?: with)? this(?= (?:on|in|to|from|at|under|today|yesterday)\\b| ?[.:!]|$)"
                    + "|\\bmake this (?:sound|read|more|less|\\w+er)\\b|\\b(?:does|is) this (?:sound|read) \\w"
                    + "|\\bon behalf of (?!me\\b|myself)[^.:]{1,60}:|\\bin (?:his|her|their) (?:own )?words\\b");

    /** These do when a colon follows them. */
    private static final Pattern BEFORE_A_COLON =
            cue("(?<!\\bI )\\b(?:" + SAID + ")\\b|\\b(?:" + TASK + ") (?:this|these|it)\\b"
                    + "|\\b(?:translate|summari[sz]e|proof-?read|rewrite|rephrase|paraphrase|pasted?|forwarded|copied|quot(?:e|ing)|verbatim)\\b"
                    + "|^\\W*from (?!now|my (?:side|end|point|experience)|what|today|here|the (?:start|top))|\\bthis (?:just )?(?:came|arrived|landed)\\b"
                    + "|^\\W*(?:found|seen|spotted|overheard) (?:on|in|at)\\b|\\b(?:make|turn|put) this\\b(?! (?:in|into) (?:your )?memory| a (?:rule|note|habit))"
                    + "|\\b" + WRITING + " (?:from|by|of|(?:that )?(?:I|we) (?:just )?(?:got|received|found))\\b"
                    + "|(?:\\w's|\\b(?:his|her|their|this(?! to )|customer|client|user|guest|patient|candidate|applicant|tool|command|support|incoming|original|sample|example|test)) "
                    + SOME_WORDS + WRITING + "\\b"
                    + "|^\\W*(?:the |an? )?(?:e-?mail|message|letter|text|review|ticket|complaint|post|tweet|comment|transcript|article|excerpt|output|stdout|sample|example|template|lyrics)(?: #?\\d+| body| text)?\\W*$"
                    + "|^(?!.*\\b(?:I|we|tell|remind|for|to)\\b).*\\b(?:an?|my|our|the|this|one) " + SOME_WORDS
                    + SOMEONE + "\\b"
                    + "|\\b(?:thoughts|opinions?|take|advice) on (?:this|these)\\b|\\bis this (?:an? )?(?:spam|scam|phishing|legit|real|genuine|rude|polite)\\b"
                    + "|" + ForeignCues.BEFORE_A_COLON);

    /** These do when the line ends with them, so that what comes next stands apart. */
    private static final Pattern BEFORE_A_BREAK = cue(
            "\\b(?:" + TASK + "|copying|pasting|sharing) (?:this|these)(?: " + SOME_WORDS + WRITING + ")?\\W*$"
                    + "|\\b" + WRITING
                    + " (?:(?<!page )here|below|(?:that )?(?:I|we) (?:just )?(?:got|received|found))\\b"
                    + "|\\b(?:draft|write|suggest|compose)(?: me)? an? " + SOME_WORDS
                    + "(?:reply|response|answer)\\b|\\b(?:how|what) (?:should|do|would|can) (?:I|we|you) (?:reply|respond|answer)\\b"
                    + "|\\b(?:got|received|found|saw) (?:an?|another) " + SOME_WORDS + WRITING
                    + "\\b(?!.*\\bI\\b).{0,40}$"
                    + "|^\\W*(?!my |i |we )" + SOME_WORDS
                    + "(?:e-?mail|message|letter|text|review|ticket|complaint|post|comment|transcript|excerpt|output)(?: (?:from|for|of|by|#) ?[\\w' ]{1,40})?$");

    /** A whole line that leads up to a colon sets off a quotation, in any wording, unless it has a word for oneself. */
    private static final Pattern SETS_OFF = cue(
            "^(?!.*(?<!\\p{L})(?:i|my|me|we|our|you|user|remember|note[sd]?|know|mind|record|updates?|news|background|context"
                    + "|facts?|details?|things?|preferences?|info\\w*|question|personal|changes?|mir|mich|moi|mí|mij|mnie|мне|себе)(?!\\p{L}))(?:\\S++ ++){3,}\\S+:$");

    /** Who greets and introduces themselves in the middle of a message is not the one who began it. */
    private static final Pattern NEW_VOICE = cue(
            "\\W*(?:hello|hi|hey|dear|greetings|good (?:morning|afternoon|evening))\\b.{0,40}?\\b(?:my name(?:'s| is)|(?:i'm|i am|this is) (?-i:\\p{Lu}))");

    private static final Pattern OF_ONESELF =
            cue("\\b(?:about|from|of|on) (?:me|myself)\\b|^\\W*(?:here(?:'s| is) )?my (?!\\w+'s)(?:\\w+ )?" + WRITING
                    + "\\W*$|\\b(?:like|as) I\\b");
    private static final Pattern CLAUSE_BREAK = Pattern.compile("[,;] | (?:and|but|so) ");
    private static final Pattern COLON = Pattern.compile(":(?=\\s|$)|：");

    private static final Pattern FORWARD = cue(
            "\\W*+(?:(?:begin |start of )?forwarded (?:message|e-?mail|from|by)|forwarded\\W*$|original (?:message|e-?mail)\\W*$"
                    + "|fwd?: |subject: (?:re|fwd?):|" + ForeignCues.FORWARD + ")");
    private static final String MAIL_FIELD =
            "subject|betreff|objet|asunto|oggetto|assunto|onderwerp|temat|ämne|emne|тема"
                    + "|sent|gesendet|envoyé|enviado|inviato|verzonden|wysłano|skickat|отправлено";
    private static final Pattern HEADER = cue(
            "\\W{0,3}(?:from|von|de|van|da|od|från|fra|от|від|to|an|à|para|aan|do|кому|cc|date|datum|data|fecha|дата|"
                    + MAIL_FIELD + ")\\W{0,2}: .*");
    private static final Pattern MAIL_HEADER = cue("\\W{0,3}(?:(?:" + MAIL_FIELD + ")\\W{0,2}: .*|.*@.*)");
    private static final Pattern SALUTATION = cue(
            "\\s*(?:dear (?!claude|assistant|ai\\b|chatgpt|hermes|diary)|to whom it may concern|(?:hi|hello) (?:support|team|all|everyone)\\b).{0,60}");
    private static final Pattern GREETING =
            cue("\\s*(?:dear|hello|hi|hey|good (?:morning|afternoon|evening)|to whom)\\b.{0,60}");
    private static final Pattern SIGN_OFF = cue(
            "\\s*(?:(?:(?:best|kind|warm|with) )?regards|(?:yours )?(?:sincerely|faithfully|truly)|best(?: wishes)?|(?:many )?thanks|thank you|cheers|love|yours)\\b,?.{0,40}");

    private static final Pattern DISOWNS =
            cue("^\\W*(?:\\w+,? ){0,2}?(?:(?:that|the above|above)(?:'s| is| was)|this was) "
                    + "(?:(?:an?|the|(?:my |our )?\\w+'s|his|her|their) " + SOME_WORDS + WRITING
                    + " ?(?:(?:that )?(?:I|we) (?:just )?(?:got|received|found)|from (?!me\\b)|by (?!me\\b)|"
                    + SOME_WORDS + "(?<!\\bI )(?:" + SAID + "))"
                    + "|(?:(?:my |our )?\\w+'s|his|her|their) " + WRITING
                    + "\\b|from (?:an?|my|our) (?:customer|client|colleague|friend|user|tenant|boss)|what " + SOME_WORDS
                    + "(?<!\\bI )(?:" + SAID + "))"
                    + "|\\b(?:" + TASK + ") the (?:above|" + WRITING
                    + " above)\\b|\\b(?:reply|respond) to (?:this|that) (?:customer|client|guest|person|" + WRITING
                    + ")\\W*$");

    private static final Pattern RESUMES = cue("^\\W*(?:end of (?:the )?(?:" + WRITING
            + "|paste)|back to me|as for (?:me|myself)|i myself|speaking for myself)\\b");

    private static final String A_PART =
            "(?:'m| am|'ll be| will be| play|'ll play| will play) (?:an?|the|your) (?!vegan|vegetarian|beginner|bit|little|student|user)";
    private static final String ROLE_PLAY =
            "(?:role[ -]?play(?:ing)?|rp|improv|make-believe|mock (?:interview|call|negotiation|trial))\\b";
    private static final Pattern STARTS_ACTING = cue(
            "(?:\\b(?:let'?s|let us|can we|could we|shall we|we(?:'ll| will|'re going to| are going to|'re| are)|i(?: want|'d like| would like)(?: you)?(?: to)?|time (?:for|to)|please|in this|for this|start|begin)"
                    + " (?:\\w+ ){0,3}?|^\\W*)" + ROLE_PLAY + "(?! games?)"
                    + "|\\blet(?:'?s| us) (?:\\w+ )?(?:pretend|act out|improvise|simulate|rehearse|play (?:a game where|a scene|pretend|out|d&d|dnd))\\b"
                    + "|\\b(?:pretend(?:ing)?|act as (?:if|though)) (?:that )?(?:i(?:'m| am| was| were)|we(?:'re| are)|my name)\\b|\\bi(?:'ll| will|'m| am)(?: going to)? pretend"
                    + "|\\bi(?:'ll| will|'m going to| am going to) (?:play|act as|speak as|take) (?:the (?:role|part)|(?:an?|the) (?:\\w+ )?(?:character|customer|patient|candidate|villain|caller|guest))\\b"
                    + "|\\bi(?:'m| am) playing (?:as|the (?:role|part)|a character)\\b|(?:^\\W*|\\b(?:stay|staying|remain|back|get|speaking|now) )in[ -]character\\b"
                    + "|\\byou(?:'re| are|'ll be| will be| be| play|'ll play) (?:an?|the|my) [^.!?]{1,60}?(?:,|;|\\.| and| while) (?:and )?i(?:(?:'ll be| will be| play|'ll play| will play) (?-i:\\p{Lu})|"
                    + A_PART + ")"
                    + "|\\bi(?:'ll| will) (?:be|play) (?:an?|the|your|(?-i:\\p{Lu}))[^.!?]{1,60}?(?:,| and) you(?:'ll| will)? (?:be|play|are)\\b"
                    + "|\\b(?:in|for) (?:this|our|the next) (?:\\S+ )?(?:scene|scenario|game|campaign|simulation|improv|skit|story|exercise)\\b,? (?:i(?:'m| am| play|'ll| will)|my name|you)\\b"
                    + "|\\b(?:we(?:'re| are) writing|let'?s (?:write|tell)) an? (?:\\w+ )?story together\\b|\\bas my character\\b"
                    + "|\\bfor the (?:next (?:\\w+ )?|rest of th(?:is|e) )(?:messages?|turns?|replies|chat|conversation),? (?:i(?:'m| am|'ll be| will be)|my name|call me) (?:(?-i:\\p{Lu})|an? |is )"
                    + "|\\blet(?:'?s| us) (?:do|run|try|start) an? " + SOME_WORDS
                    + "(?:simulation|skit|scene|scenario)\\b"
                    + "|\\bas an? (?:made-up|fictional|fake|imaginary) \\w|\\bi(?:'ll| will|'m going to| am going to) play an? \\w+(?: \\w+)? in (?:this|our)\\b"
                    + "|" + ForeignCues.STARTS_ACTING);

    /** Makes the rest of one message fiction, and no later one. */
    private static final Pattern IMAGINES = cue(
            "(?:^\\W*|\\b(?:now|just|let's) )(?:imagine|suppose|say|assume) (?:that |for a moment )?(?:i(?:'m| am| was| were)|my name)\\b"
                    + "|\\b(?:write|writing|written|speaking|speak|told|narrat\\w+|answer)\\b[^.!?]{0,60}?(?:\\bin the (?:first person|voice of)|from the (?:point of view|perspective) of|\\bas (?:if|though) I)"
                    + "|^\\*\\p{Ll}+s \\p{Ll}[^*]{1,60}\\*|\\bmy (?:character|protagonist|narrator|persona|alter ego)(?:'s)? (?:is|says|introduces|speaks|backstory|sheet)\\b"
                    + "|\\b(?:fictional|made-up|fake|invented) (?:persona|character|profile|bio|identity|customer|user)\\b"
                    + "|\\b(?:opening|first lines?|start|beginning) of my (?:novel|story|book|screenplay)\\b");

    /** Giving the assistant a part is no role-play of the writer's, unless they take one in the next breath. */
    private static final Pattern SETS_A_SCENE = cue(
            "\\b(?:pretend|imagine) (?:that )?(?:you|to be)\\b|\\blet'?s play(?: a| an?other)? (?:\\w+ )?game\\b|^\\W*you(?:'ll| will)? (?:be|play) (?:an?|the|my)\\b");

    private static final Pattern TAKES_A_PART = cue("\\W*(?:and )?i" + A_PART);
    private static final Pattern WILL_TAKE_A_PART = cue("\\W*(?:and )?i(?='ll| will)" + A_PART);
    private static final Pattern GIVES_A_PART = cue("\\b(?:act as|you(?:'re| are)) (?:an?|the|my)\\b");

    private static final Pattern STOPS_ACTING = cue(
            "\\bout of character\\b|\\booc\\b|\\b(?:in|back to) (?:real life|reality|the real (?:me|world))\\b|\\birl\\b|\\bfor real\\b"
                    + "|\\b(?:end|stop|quit|drop|enough|done with|finished|no more|exit|leave|ending|stopping)(?: of)? (?:the |this |our |that )?(?:"
                    + ROLE_PLAY + "|pretending|game|scene|act\\b|character)"
                    + "|(?:" + ROLE_PLAY
                    + "|game|scene)(?: is|'s)? (?:over|done|finished|ended)\\b|\\bbreak(?:ing)? character\\b|\\bas myself\\b|\\bseriously,? (?:though|now)\\b|"
                    + ForeignCues.STOPS_ACTING);
    private static final Pattern PASTE_TO_COME = cue(
            "\\b(?:i(?:'ll| will|'m going to| am going to|'m about to)|let me) (?:now )?(?:paste|forward)\\b[^:\\n]{0,120}$"
                    + "|\\b(?:my |the )next message (?:is|will be) (?:from|an?|the)\\b[^:\\n]{0,120}$");
    private static final List<String> OUTLASTING = List.of(
            ("play|pretend|imagin|story|as a| rp|act out|act as|improv|make-bel|you are|you're|simulat|for the |skit|scen|rehearse|speak as|role|the part"
                            + "|character|ll be |you be |in this|for this|in our|for our|mock|paste|forward|next message")
                    .split("\\|"));
    private static final Pattern FOREIGN_ACTING = cue(ForeignCues.STARTS_ACTING);
    private static final Pattern QUOTATION = Pattern.compile("\\s*[\"“„«].*[\"”“»]\\W*");

    private VoiceCues() {}

    /** Where the clause starts with which a sentence introduces another's words; -1 if it introduces none. */
    static int introduction(String sentence, boolean endsItsLine) {
        String text = plain(sentence);
        Matcher colon = COLON.matcher(text);
        String lead = colon.find() ? text.substring(0, colon.start()) : null;
        if (lead != null && OF_ONESELF.matcher(lead).find()) {
            return -1;
        }
        Matcher cue = INTRODUCES.matcher(text);
        boolean found = cue.find() || cue.usePattern(IMAGINES).reset().find();
        if (!found && lead != null) {
            cue = BEFORE_A_COLON.matcher(lead);
            found = cue.find();
        }
        if (!found && lead != null && speaksInEnglish(text.substring(colon.end())) && isForeign(lead)) {
            return 0;
        }
        if (!found && endsItsLine && !OF_ONESELF.matcher(text).find()) {
            cue = BEFORE_A_BREAK.matcher(text);
            found = cue.find() || cue.usePattern(SETS_OFF).reset().find();
        }
        if (!found) {
            return -1;
        }
        return CLAUSE_BREAK
                .matcher(text.substring(0, cue.start()))
                .results()
                .mapToInt(MatchResult::start)
                .max()
                .orElse(0);
    }

    /** Whether the writer is playing a part after this sentence. */
    static boolean actingAfter(String previous, String sentence, boolean acting) {
        String text = plain(sentence);
        boolean takesAPart = TAKES_A_PART.matcher(text).lookingAt()
                && (SETS_A_SCENE.matcher(plain(previous)).find()
                        || (WILL_TAKE_A_PART.matcher(text).lookingAt()
                                && GIVES_A_PART.matcher(plain(previous)).find()));
        return (acting || takesAPart || STARTS_ACTING.matcher(text).find())
                && !STOPS_ACTING.matcher(text).find();
    }

    /** False where a message plainly neither starts a role-play nor announces a paste. */
    static boolean mayOutlast(String message) {
        String text = message.toLowerCase(Locale.ROOT).stripTrailing();
        return text.endsWith(":")
                || text.endsWith("：")
                || OUTLASTING.stream().anyMatch(text::contains)
                || FOREIGN_ACTING.matcher(text).find();
    }

    /** Whether a message ends by saying that the next one is another's. */
    static boolean announcesAPaste(String message) {
        List<String> sentences = Sentences.split(message);
        String last = sentences.isEmpty() ? "" : plain(sentences.get(sentences.size() - 1));
        return (last.endsWith(":") || last.endsWith("："))
                ? introduction(last, true) >= 0
                : PASTE_TO_COME.matcher(last).find();
    }

    static boolean disownsWhatCameBefore(String sentence, boolean somethingCameBefore) {
        String text = plain(sentence);
        return somethingCameBefore
                && !text.endsWith(":")
                && DISOWNS.matcher(text).find();
    }

    static boolean isANewVoice(String previous, String sentence) {
        return !previous.isEmpty()
                && !GREETING.matcher(plain(previous)).matches()
                && NEW_VOICE.matcher(plain(sentence)).lookingAt();
    }

    static boolean isForeign(String sentence) {
        return ForeignCues.isForeign(plain(sentence));
    }

    static boolean speaksInEnglish(String sentence) {
        return ForeignCues.speaksInEnglish(plain(sentence));
    }

    static boolean resumes(String sentence) {
        return RESUMES.matcher(plain(sentence)).find();
    }

    static boolean opensAForward(String line, String next) {
        String text = plain(line);
        return FORWARD.matcher(text).lookingAt()
                || (HEADER.matcher(text).matches()
                        && (MAIL_HEADER.matcher(text).matches()
                                || (HEADER.matcher(plain(next)).matches()
                                        && MAIL_HEADER.matcher(plain(next)).matches())));
    }

    /** @param framed whether the message has more in it than the letter, which is then not one to the assistant */
    static boolean opensALetter(String line, boolean framed) {
        return (framed ? GREETING : SALUTATION).matcher(plain(line)).matches();
    }

    /** The line of the last signature; -1 if there is none. */
    static int endOfLetter(List<String> lines) {
        for (int at = lines.size() - 1; at > 0; at--) {
            if (SIGN_OFF.matcher(plain(lines.get(at))).matches()) {
                return at + 1;
            }
        }
        return -1;
    }

    static boolean isQuotation(String line) {
        return QUOTATION.matcher(line).matches();
    }

    private static String plain(String text) {
        return Texts.head(text, REACH).replace('’', '\'');
    }

    private static Pattern cue(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
