package dev.memwarden.engine.knowledge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what a clause says after its subject: the verb with its negation, tense and objects. */
final class Predicates {
    /** Stands where a date was, so that an object ends there. */
    static final String DATE_MARK = "¤";

    private static final String ADVERB = "(?:really|just|also|recently|finally|actually|currently|now|still|absolutely"
            + "|totally|even|already|usually|mostly|mainly|always|definitely|especially|generally|both|all|simply"
            + "|officially|strongly|much|truly|often|normally|only|personally|then)";
    private static final Pattern ADVERBS = Pattern.compile("^((?:am|is|are|have|has|do|does) )?(?:" + ADVERB + " )+");
    private static final Pattern NEGATION = Pattern.compile(
            "^(?:(?:do|does) not |no longer |never (?=(?:eat|drink|use)s? )|(am|is|are) (?:not|no longer) )(?:" + ADVERB
                    + " )*");
    private static final Pattern FORMERLY = Pattern.compile("^used to (be )?");
    private static final Pattern PERFECT =
            Pattern.compile("^(?:have|has) (?=\\p{L}+ed |made|bought|won|built|sold|met|quit|left|read)");
    private static final Pattern COMPARISON = Pattern.compile("(.+?) (over|to|rather than|instead of) (.+)");

    private static final Pattern MANAGED = Pattern.compile(
            "^(?:got|managed|was able|were able|(?:had|got) (?:the|a) (?:chance|opportunity)) to (\\p{Ll}+)");
    private static final Map<String, String> IRREGULAR = Map.of(
            "go", "went", "see", "saw", "meet", "met", "win", "won", "take", "took", "buy", "bought", "make", "made",
            "try", "tried", "lead", "led");

    private Predicates() {}

    static List<Claim> read(String subject, String predicate, boolean capitalised) {
        String plain = ADVERBS.matcher(predicate.replaceFirst("(?<=ed) " + DATE_MARK + "(?= (?:to|from) )", ""))
                .replaceFirst("$1");
        plain = plain.replaceFirst("^(have|has) been (?:really|also|just|currently) ", "$1 been ");
        Matcher negation = NEGATION.matcher(plain);
        if (negation.find()) {
            return restated(
                    subject,
                    negation.replaceFirst(negation.group(1) == null ? "" : "$1 "),
                    capitalised,
                    Claim.Stance.DENIED);
        }
        Matcher formerly = FORMERLY.matcher(plain);
        if (formerly.find()) {
            return restated(
                    subject,
                    formerly.replaceFirst(formerly.group(1) == null ? "" : "am "),
                    capitalised,
                    Claim.Stance.ENDED);
        }
        List<Claim> claims = byRules(subject, plain, capitalised);
        if (claims.isEmpty()) {
            claims = byRules(subject, PERFECT.matcher(plain).replaceFirst(""), capitalised);
        }
        if (claims.isEmpty()) {
            claims = byRules(subject, inThePast(plain), capitalised);
        }
        Optional<Claim> named = Possessions.owned(subject, plain);
        if (named.isPresent()) {
            return List.of(named.get());
        }
        return claims.stream()
                .flatMap(claim -> withWhatItRulesOut(claim).stream())
                .toList();
    }

    /** "Got to visit" and "managed to win" say "visited" and "won". */
    private static String inThePast(String predicate) {
        Matcher managed = MANAGED.matcher(predicate);
        if (!managed.find()) {
            return "";
        }
        String verb = managed.group(1);
        return IRREGULAR.getOrDefault(verb, verb + (verb.endsWith("e") ? "d" : "ed"))
                + predicate.substring(managed.end());
    }

    private static List<Claim> restated(String subject, String predicate, boolean capitalised, Claim.Stance stance) {
        return byRules(subject, predicate, capitalised).stream()
                .filter(claim -> claim.stance() == Claim.Stance.HOLDS)
                .map(claim -> claim.withStance(stance))
                .toList();
    }

    private static List<Claim> byRules(String subject, String predicate, boolean capitalised) {
        List<Claim> claims = new ArrayList<>();
        Set<String> answered = new HashSet<>();
        for (PhraseRule rule : Rules.ALL) {
            String question = rule.relation() + " " + rule.stance();
            boolean fallback = Relations.isEvent(rule.relation()) && !claims.isEmpty();
            if (!answered.contains(question) && !fallback) {
                List<Claim> read = rule.read(subject, predicate, capitalised);
                if (claims.addAll(read)) {
                    answered.add(question);
                }
            }
        }
        return claims;
    }

    /** Liking a thing ends disliking it, and preferring one thing over another ends the opposite preference. */
    private static List<Claim> withWhatItRulesOut(Claim claim) {
        Matcher compared = COMPARISON.matcher(claim.object());
        if (claim.relation().equals("prefers") && compared.matches()) {
            String reversed = compared.group(3) + " " + compared.group(2) + " " + compared.group(1);
            return List.of(claim, denial(claim, "prefers", reversed), denial(claim, "prefers", compared.group(3)));
        }
        return switch (claim.relation()) {
            case "likes" -> List.of(claim, denial(claim, "dislikes", claim.object()));
            case "dislikes" -> List.of(claim, denial(claim, "likes", claim.object()));
            default -> List.of(claim);
        };
    }

    private static Claim denial(Claim claim, String relation, String object) {
        return Claim.of(claim.subject(), relation, object).withStance(Claim.Stance.DENIED);
    }
}
