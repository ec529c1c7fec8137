package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The small words by which a clause shows whom it is about. The patterns are for folded text. */
final class ClauseWords {
    static final Pattern SHE =
            words("she|her|hers|herself|sie|ihr|ihre[mnrs]?|elle|ella|lei|ela|zij|haar|ona|jej|hon|hennes|她|彼女");
    static final Pattern HE = words("he|him|his|himself|er|ihm|ihn|seine[mnrs]?|il|lui|ele|hij|jego|ego|han|他|彼");

    /** The writer as the one of whom something is said. */
    static final Pattern SELF = words(
            "i(?='| \\p{L})|(?:the )?user(?='s| \\p{L})|ich|je|j(?=')|yo|soy|tengo|vivo|ik|io|jestem|mam"
                    + "|mieszkam|pracuje|trabajo|estoy|moro|sou|tenho|abito|eu(?= (?:sou|tenho|moro|estou))|remind me|we(?= (?:live|moved|married))|jag|jeg|ya|u menya|(?:my|meine?|mon|ma|mi|mijn|mio|mia|moj|moja)(?: \\p{L}+){1,3} (?:is|are|ist|est|es|e|to)|我|私");

    /** "I think it is epilepsy" says nothing of the writer. */
    static final Pattern HEARSAY =
            words("think|thought|hear|heard|know|knew|guess|believe|suspect|bet|told|tell|said|saw|noticed"
                    + "|wonder|worr(?:y|ied)|afraid|sure|mean|meant|found out|glaube|denke|weiss|gehort|pense|crois|creo|denk"
                    + "|concern(?:ed)?|impression|suspicion|feeling|opinion|understanding|learn(?:ed|t)|was told");

    /** "I heard of the operation" refers back to the person before, where "I had the operation" does not. */
    static final Pattern REFERS_BACK =
            words("^(?!.*\\b(?:my|i (?:have|had|need|got)|i'm having)\\b).*\\bthe (?:\\p{L}+ )?"
                    + "(?:diagnosis|surgery|operation|transplant|treatment|chemo\\p{L}*|seizures?|pregnancy|miscarriage|divorce|dismissal"
                    + "|arrest|illness|sick note|test results?|overdose|relapse)");

    static final String MY =
            "my|our|user's|meine?[mnrs]?|unsere?[mnrs]?|mon|ma|notre|mi|nuestr[oa]|mijn|onze|mi[oa]|meu|minha"
                    + "|mo[jy]\\p{L}{0,3}|nasz\\p{L}{0,3}|min|muj";

    /** "My son has asthma" is the writer's, unless the subject is their son. */
    static final Pattern OPENS_WITH_MY = Pattern.compile(
            "^(?:(?:also|btw|anyway|ps|p\\.s\\.):? )?(?:my|meine?|mon|ma|mes|mis?|mijn|mo[jy]\\p{L}?)(?= \\p{L})");

    /** Before a name, it makes the writer the person named. */
    static final Pattern INTRODUCTION = Pattern.compile(
            "(?:\\b(?:i'?m|i am|name(?: is|'s| ist|:)|call me|this is|it's|as|bin|heisse|hier(?: ist| spricht)?"
                    + "|suis|m'appelle|llamo|soy|chiamo|sono|ben|heet|nazywam sie|jestem|zovut|heter)(?: \\p{L}+\\.?)?|我叫|我是|私は)\\W{0,3}$");

    /** After any of these, "I" may be someone whose words were pasted. */
    static final Pattern QUOTING = Pattern.compile(
            "\\b(?:wrote|writes|replied|forwarded|fwd|voicemail|transcript|(?:said|says|sagte?)(?= ?[:,\"]| i\\b)"
                    + "|(?:e-?mail|note|text|message|letter)(?: from|(?=:))|schrieb|schreibt|ecrit|escribio|schreef|napisala?|regards|sincerely|signed|gruss\\p{L}*"
                    + "|cordialement|saludos|groet\\p{L}*|speaking|on paper)\\b|\\b(?:from|von|de|van|od):|(?m:^ *>)");

    /** The label of a field that says whose record it is. */
    static final Pattern NAME_LABEL = Pattern.compile(
            "\\W*(?:(?:full|first|last|customer|employee|patient|user) ?_?)?"
                    + "(?:name|nom|nombre|nome|naam|imie|nazwisko|customer|employee|patient|client|person|candidate|kunde|kundin)\\W*");

    /** What follows the name of the person whom a line is about: a verb, a colon, a dash, an aside or an amount. */
    private static final Pattern AFTER_NAME = Pattern.compile(
            "\\**+(?::|'s | [-–—(]| \\p{Sc}?\\d| (?:is|was|has|had|will|can|does|did|left|got|took|went|met|paid|[a-z]{2,}(?:ed|s))\\b)");

    /** Words that stand capitalised before a drug, a firm or a place, and are nobody's name. */
    private static final Pattern NO_NAME = Pattern.compile(
            "[a-z]{3,}(?:ed|ing|ly)|the|an?|this|that|our|my|his|her|no|new|old"
                    + "|then|now|also|on|at|in|for|from|with|to|by|of|after|before|since|if|when|has|had|is|was|not|takes?|took|uses?"
                    + "|needs?|gets?|got|likes?|loves?|hates?|owes|visits?|call|ask|see|send|severe|chronic|acute|mild|daily|dose"
                    + "|diagnosis|medication|employer|allergy|address|account|bank|insurer|insurance|clinic|hospital|street|road");

    private ClauseWords() {}

    /** Whether a person's name starts at this word. */
    static boolean nameStartsAt(Passage passage, int index) {
        if (!passage.has(index)) {
            return false;
        }
        Word word = passage.word(index);
        if (Name.isTitle(word.plain()) || (passage.isInitial(index) && passage.isDotted(index))) {
            return passage.looksLikeName(index + 1);
        }
        boolean twoWords = passage.gapAfter(index).equals(" ") && passage.looksLikeName(index + 1);
        boolean given =
                word.capitalised() && Lexicon.isGivenName(word.plain()) && !Lexicon.isPlaceOrThing(word.plain());
        return (given && !Lexicon.isOrdinary(word.plain()))
                || (twoWords && (given || passage.looksLikeName(index)))
                || (index == 0 && opensWithHalfOrdinaryName(passage));
    }

    /** Whether the clause could start with a name that no list has. */
    static boolean mayOpenWithName(Passage passage) {
        return passage.has(1) && !NO_NAME.matcher(passage.word(0).plain()).matches();
    }

    static boolean hasKnownName(Passage passage) {
        return passage.words().stream().anyMatch(word -> Lexicon.isName(word.plain()) || Name.isTitle(word.plain()));
    }

    /** Many names are words too, as in "Hazel Okoro" and "Ngozi Stone". The other half and what follows give them away. */
    private static boolean opensWithHalfOrdinaryName(Passage passage) {
        if (!passage.gapAfter(0).equals(" ") || !(passage.looksLikeName(0) || passage.looksLikeName(1))) {
            return false;
        }
        String text = passage.folded().text();
        Word last = passage.word(1);
        return Stream.of(passage.word(0), last)
                        .allMatch(word -> word.capitalised()
                                && !NO_NAME.matcher(word.plain()).matches()
                                && !Lexicon.isPlaceOrThing(word.plain()))
                && (text.substring(last.end()).matches("\\**")
                        || AFTER_NAME
                                .matcher(text)
                                .region(last.end(), text.length())
                                .lookingAt());
    }

    static boolean namesSomeone(Passage passage) {
        for (int at = 0; at < passage.words().size(); at++) {
            if (nameStartsAt(passage, at)) {
                return true;
            }
        }
        return false;
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?<![a-z0-9])(?:" + alternatives + ")(?![a-z0-9])");
    }
}
