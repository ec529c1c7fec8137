package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.regex.Pattern;

/** The small words by which a clause shows whom it is about. The patterns are for folded text. */
final class ClauseWords {
    static final Pattern SHE =
            words("she|her|hers|herself|sie|ihr|ihre[mnrs]?|elle|ella|lei|ela|zij|haar|ona|jej|hon|hennes|她|彼女");
    static final Pattern HE = words("he|him|his|himself|er|ihm|ihn|seine[mnrs]?|il|lui|ele|hij|jego|ego|han|他|彼");

    /** The writer as the one of whom something is said. */
    static final Pattern SELF = words(
            "i(?='| \\p{L})|(?:the )?user(?='s| \\p{L})|ich|je|j(?=')|yo|soy|tengo|vivo|ik|io|jestem|mam"
                    + "|mieszkam|jag|jeg|ya|u menya|(?:my|meine?|mon|ma|mi|mijn|mio|mia|moj|moja)(?: \\p{L}+){1,3} (?:is|are|ist|est|es|e|to)|我|私");

    /** "I think it is epilepsy" says nothing of the writer. */
    static final Pattern HEARSAY = words(
            "think|thought|hear|heard|know|knew|guess|believe|suspect|bet|told|tell|said|saw|noticed"
                    + "|wonder|worr(?:y|ied)|afraid|sure|mean|meant|found out|glaube|denke|weiss|gehort|pense|crois|creo|denk");

    static final String MY =
            "my|our|user's|meine?[mnrs]?|unsere?[mnrs]?|mon|ma|notre|mi|nuestr[oa]|mijn|onze|mi[oa]|meu|minha"
                    + "|mo[jy]\\p{L}{0,3}|nasz\\p{L}{0,3}|min|muj";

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
        return (given && !Lexicon.isOrdinary(word.plain())) || (twoWords && (given || passage.looksLikeName(index)));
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
