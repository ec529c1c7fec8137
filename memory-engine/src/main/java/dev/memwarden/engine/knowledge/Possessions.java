package dev.memwarden.engine.knowledge;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what is said in the form "my X is Y", and the relatives and pets that are named in passing. */
final class Possessions {
    static final String OWNER = "((?i:my|our|(?:the )?user's|your)|" + Phrases.NAME + "(?<='s))";
    static final String RELATIVE =
            "(?:(?:little|big|older|younger|new|good|old|baby) )?(" + Rules.RELATIVES + "|" + Rules.PETS + ")";

    private static final String IS = "(?: now)? (?:is|are|has changed to|changed to)(?: now)? ";
    private static final Pattern NAMED_RELATIVE = Pattern.compile("\\b" + OWNER + " " + RELATIVE
            + "(?:'s name is| is(?: called| named)?| named| called|,)? (" + Phrases.NAME + ")");
    private static final Pattern NAME_FIRST =
            Pattern.compile("^(" + Phrases.NAME + ") is " + OWNER + " " + RELATIVE + "(?![\\p{L}'])");
    private static final Pattern OWNED = Pattern.compile("^(?:have|has|got|adopted)(?: got)? an? (?:\\p{L}+ ){0,2}?"
            + RELATIVE + ",? (?:named|called) (" + Phrases.NAME + ")");
    private static final Pattern FAVOURITE = Pattern.compile("^" + OWNER
            + " (?:all-time |new |current )?fav(?:ou?rite|e)? (\\p{Ll}+(?: (?!has\\b|now\\b)\\p{Ll}+)?)" + IS + "(.+)");
    private static final Pattern FAVOURITE_FIRST =
            Pattern.compile("^(.{2,60}?)(?: is| are|'s)(?: definitely| still)?( one of)? my (?:all-time |absolute )?"
                    + "(?:fav(?:ou?rite|e)?s?|passion|hobby)(?: (\\p{Ll}+))?(?=[.!,]|$)");
    private static final Pattern ATTRIBUTE =
            Pattern.compile("^" + OWNER + " (?:new |current |full |home |work |mobile )?"
                    + "(name|nickname|birthday|e-?mail(?: address)?|phone(?: number)?|number|address|time ?zone|pronouns"
                    + "|job title|employer|hometown|home|city|hobby|hobbies|team)" + IS + "(.+)");
    private static final Pattern MEASURE = Pattern.compile(
            "^" + OWNER + " (?:new |current )?((?:\\p{Ll}+ )?(?:budget|size|number|salary|rent|height|weight"
                    + "|deadline|limit|anniversary|blood type|car|bank|editor|phone|laptop|username|id|code))" + IS
                    + "(?:on )?((?:an? )?[\\p{Lu}\\p{Sc}\\d].{0,40}?)(?:[.!]+(?: |$)|,? (?:and|but|so) |, (?=\\p{Ll})|$)");
    private static final Pattern BORN =
            Pattern.compile("^I was born (?:on|in) ((?:\\p{Lu}\\p{Ll}+ )?\\d[\\p{L}\\d ,/-]{2,24}?)(?:[.!]|$| in )");
    private static final Pattern VALUE =
            Pattern.compile("^(?:on )?(?!not\\b|no\\b)(.{1,100}?)(?:[.!]+(?: |$)|,? (?:and|but|so) |, (?=\\p{Ll})|$)");
    private static final Pattern CALL_ME =
            Pattern.compile("^(?i:(?:please |just |you can )?call me) (" + Phrases.NAME + ")");

    private Possessions() {}

    /** The claims of a clause that is not negated. */
    static List<Claim> read(String clause, boolean capitalised) {
        List<Claim> claims = new ArrayList<>();
        Matcher match = NAMED_RELATIVE.matcher(clause);
        while (match.find()) {
            if (namesSomeone(match, clause)) {
                claims.add(relative(
                        owner(match.group(1)), match.group(2), match.group(3).replaceFirst("'s$", "")));
            }
        }
        match = NAME_FIRST.matcher(clause);
        if (match.find()
                && Phrases.name(match.group(1)).isPresent()
                && !match.group(1).matches("He|She|Here|There")) {
            claims.add(relative(owner(match.group(2)), match.group(3), match.group(1)));
        }
        match = CALL_ME.matcher(clause);
        if (match.find()) {
            claims.add(Claim.of(Claim.SPEAKER, "nickname", match.group(1)));
        }
        match = FAVOURITE.matcher(clause);
        if (match.find() && !match.group(2).matches("(?:part|thing|one)s?\\b.*")) {
            String owner = owner(match.group(1));
            String relation = Relations.FAVOURITE + match.group(2).replace("color", "colour");
            Phrases.thing(match.group(3).replaceFirst("^(?:definitely|still) ", ""))
                    .ifPresent(thing -> claims.add(Claim.of(owner, relation, thing)));
        }
        match = FAVOURITE_FIRST.matcher(clause);
        if (match.find()) {
            String liked = match.group(1);
            boolean onlyOne = match.group(2) == null
                    && match.group(3) != null
                    && !match.group(3).matches("part|thing|one|too");
            String relation = onlyOne ? Relations.FAVOURITE + match.group(3).replace("color", "colour") : "likes";
            claims.addAll(claims(Claim.SPEAKER, relation, Phrases.thing(liked).filter(liked::equals)));
        }
        match = ATTRIBUTE.matcher(clause);
        if (match.find()) {
            claims.addAll(attribute(owner(match.group(1)), match.group(2), match.group(3), capitalised));
        }
        return claims.isEmpty() ? measures(clause) : claims;
    }

    /** Attributes whose value is a number, a date or a brand. */
    private static List<Claim> measures(String clause) {
        Matcher born = BORN.matcher(clause);
        if (born.find()) {
            return List.of(Claim.of(Claim.SPEAKER, "birth_date", born.group(1)));
        }
        Matcher measure = MEASURE.matcher(clause);
        return measure.find()
                ? List.of(new Claim(
                        owner(measure.group(1)),
                        measure.group(2).replace("favorite", "favourite"),
                        measure.group(3),
                        Claim.Stance.HOLDS,
                        true,
                        null))
                : List.of();
    }

    /** "have a dog named Rex". */
    static Optional<Claim> owned(String subject, String predicate) {
        Matcher match = OWNED.matcher(predicate);
        return match.find() ? Optional.of(relative(subject, match.group(1), match.group(2))) : Optional.empty();
    }

    static String owner(String possessive) {
        return switch (possessive.toLowerCase(Locale.ROOT)) {
            case "my", "our" -> Claim.SPEAKER;
            case "user's", "the user's", "your" -> Claim.USER;
            default -> possessive.substring(0, possessive.length() - "'s".length());
        };
    }

    /** The one word for a relative that has several. */
    static String relation(String word) {
        return switch (word) {
            case "mom", "mum" -> "mother";
            case "dad" -> "father";
            case "grandma" -> "grandmother";
            case "grandpa" -> "grandfather";
            case "coworker" -> "colleague";
            case "boss" -> "manager";
            case "neighbor" -> "neighbour";
            case "puppy", "pup" -> "dog";
            case "kitten" -> "cat";
            default -> word.replace('é', 'e');
        };
    }

    /** In "thanks for helping my son, Ada!" the name is the listener's, and "my wife is Irish" gives no name. */
    private static boolean namesSomeone(Matcher match, String clause) {
        boolean afterComma = clause.charAt(match.start(3) - 2) == ',';
        boolean addressed = afterComma && !clause.startsWith(",", match.end());
        boolean described = match.group().contains(" is " + match.group(3)) && NonNames.isNationality(match.group(3));
        return !addressed
                && !described
                && !match.group(1).equalsIgnoreCase("your")
                && Phrases.name(match.group(3).replaceFirst("'s$", "")).isPresent();
    }

    private static Claim relative(String owner, String word, String name) {
        return Claim.of(owner, relation(word), name);
    }

    private static List<Claim> attribute(String owner, String attribute, String rest, boolean capitalised) {
        Optional<String> name =
                Phrases.name(rest).or(() -> capitalised ? Optional.empty() : Phrases.uncapitalisedName(rest));
        Matcher literal = VALUE.matcher(rest);
        Optional<String> value = literal.find() ? Optional.of(literal.group(1)) : Optional.empty();
        return switch (attribute.replaceAll("[- ]", "")) {
            case "name", "nickname", "team" -> claims(owner, attribute, name);
            case "employer" -> claims(owner, "works_at", name);
            case "home", "city" ->
                claims(
                        owner,
                        "lives_in",
                        Phrases.name(rest.replaceFirst("^in ", ""))
                                .filter(place -> attribute.equals("city") || rest.startsWith("in ")));
            case "hometown" -> claims(owner, "comes_from", name);
            case "jobtitle" -> claims(owner, "works_as", Phrases.thing(rest));
            case "email", "emailaddress" -> claims(owner, "email", value.filter(text -> text.matches("\\S+@\\S+")));
            case "phone", "phonenumber", "number" ->
                claims(owner, "phone", value.filter(text -> text.matches("[+(\\d][\\d ()./-]{5,}")));
            case "timezone" -> claims(owner, "time_zone", value.filter(text -> text.matches("\\p{Lu}\\S+(?: \\S+)?")));
            case "pronouns" -> claims(owner, attribute, value.filter(text -> text.matches("\\p{L}+/[\\p{L}/]+")));
            case "birthday", "address" ->
                claims(owner, attribute, value.filter(text -> text.matches("(?!in \\d).*\\d.*")));
            default ->
                Phrases.things(rest).stream()
                        .map(thing -> Claim.of(owner, "likes", thing))
                        .toList();
        };
    }

    private static List<Claim> claims(String owner, String relation, Optional<String> value) {
        return value.map(object -> Claim.of(owner, relation, object)).stream().toList();
    }
}
