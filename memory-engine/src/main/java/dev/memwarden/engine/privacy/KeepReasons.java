package dev.memwarden.engine.privacy;

import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads an officer's reason for keeping a match, where they did not say which kind of keeping it is. A doubt counts
 * as a legal ground, since the other mistake would certify as erased what is still there.
 */
public final class KeepReasons {
    private static final Pattern LEGAL = Pattern.compile("§|\\b\\d+ ?\\(\\w\\)|\\b\\d+ (?:years?|months?)|\\b(?:"
            + "art\\b|arti[ckg]|artyk|section \\d|recital|gdpr|ccpa|cpra|dsgvo|rgpd|rodo\\b|avg\\b|lgpd|fadp|hgb\\b|ao\\b"
            + "|legal|lawful|laws?\\b|lawsuit|lawyer|counsel|statut|regulat|claim|oblig|dut(?:y|ies)|retention|retain"
            + "|exempt|exception|litigat|court|tribunal|su(?:ed|ing|it)\\b|dispute|defen[cs]e|evidence|proceeding"
            + "|investigat|complian|audit|tax\\b|taxes|accounting|bookkeeping|contract|fraud|archiv|research|journalis"
            + "|freedom of|public (?:interest|health)|legitim|hold\\b|need|necess|requir|must\\b|pending|until\\b"
            + "|recht|gesetz|anspruch|klage|gericht|frist|beweis|steuer|vertrag|juridi|litig|judici|preuve|conserv"
            + "|fiscal|contrat|reclam|ley\\b|loi\\b|legge|obblig|obrig|wettelijk|bewaar|verplicht|vordering|roszcz"
            + "|obowiaz|prawn|ustaw|zakon)|pflicht|aufbewahr|法|訴|诉|義務|义务");

    private static final Pattern SOMEONE_ELSE = Pattern.compile("\\b(?:some(?:one|body) else|namesake|homonym"
            + "|(?:another|different|other|wrong|unrelated) (?:person|man|woman|customer|user|employee|holder)"
            + "|not (?:about |the same )?(?:her|him|them|person|th(?:e|is) (?:data )?(?:subject|person|requester))\\W*$"
            + "|false (?:positive|match)|jemand ander|andere[nr]? person|namensvetter|namensgleich|quelqu'un d'autre"
            + "|autre personne|ou?tra pe(?:rsona|ssoa)|altra persona|h?omonim|tocay|iemand anders|naamgeno"
            + "|inn\\w+ osob|ktos inny|imiennik|annan person|drugoy chelovek|odnofamil|tezka)|別人|别人|同名");

    private static final Pattern POINTS_ELSEWHERE = Pattern.compile("\\b(?:another|different|other|unrelated|same "
            + "(?:sur|first |given |last )?name|not (?:about|her|him|the|a person|related)|relative|brother|sister"
            + "|mother|father|husband|wife|son|daughter|cousin|uncle|aunt|colleague|town|city|street|place|company"
            + "|product|brand|ordinary word|coincidence|shared|switchboard|andere|autre|otr[oa]|altr[oa])\\b");

    /** "It holds someone else's data too" keeps the person's data for another's sake. */
    private static final Pattern AS_WELL = Pattern.compile("\\b(?:also|too|as well|both|contains?|includes?|rights"
            + "|not (?:about )?(?:some(?:one|body)|a namesake|another)|auch|aussi|tambien|anche|ook|takze)\\b");

    /** The clues by which the search itself says that the match may be someone else's. */
    private static final Set<Clue> DOUBTFUL = EnumSet.of(
            Clue.OTHER_HOLDER,
            Clue.SHARED_CONTACT,
            Clue.ID_IN_OTHER_CASE,
            Clue.NAMESAKE,
            Clue.LONGER_NAME,
            Clue.ORDINARY_WORDS,
            Clue.PART_OF_NUMBER,
            Clue.SHARED_NAME_PART);

    private static final Pattern ENGLISH = Pattern.compile("\\b(?:the|an?|is|it|this|about|not)\\b");

    private KeepReasons() {}

    /** Whether the reason says that a match with this clue is not the subject's. */
    public static boolean meansSomeoneElse(String reason, Clue clue) {
        String words = SubjectMatcher.fold(reason);
        if (citesLegalGround(reason) || AS_WELL.matcher(words).find()) {
            return false;
        }
        return SOMEONE_ELSE.matcher(words).find()
                || (!clue.certain() && POINTS_ELSEWHERE.matcher(words).find())
                || (DOUBTFUL.contains(clue) && ENGLISH.matcher(words).find());
    }

    /** Whether it names an article, a claim, a duty or the like. */
    public static boolean citesLegalGround(String reason) {
        return LEGAL.matcher(SubjectMatcher.fold(reason)).find();
    }
}
