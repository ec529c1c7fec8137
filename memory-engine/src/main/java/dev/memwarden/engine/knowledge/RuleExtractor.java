package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.DatePhrases;
import dev.memwarden.engine.text.DateRange;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The default extractor: English patterns that would rather miss a fact than invent one. Takes linear time. */
public final class RuleExtractor implements Extractor {
    private static final Pattern OPENING = Pattern.compile(
            "^(?:(?i:and|but|so|because|since|after|'cause|when(?= (?:I|we) (?:went|won|visited|joined|met)\\b)|as I mentioned|a while (?:ago|back)|you know|well|oh|yeah|yes|yep|no|ok|okay|hi|hey|hello|wow|also|plus|actually|anyway|anyways|btw"
                    + "|by the way|fyi|now|then|recently|lately|currently|these days|nowadays|honestly|personally|luckily"
                    + "|unfortunately|sadly|finally|update|correction|guess what|as you know|just so you know|for the record"
                    + "|speaking of which|in fact|of course|thankfully|man|haha|sure|definitely|thanks|(?:please )?(?:remember|note|keep in mind)(?: that)?)\\b[,:!]? +|"
                    + Predicates.DATE_MARK + ",? +|[-*•] +){1,5}");
    private static final Pattern INNER_CAPITAL =
            Pattern.compile("[\\p{L},] (?!I\\b)\\p{Lu}|[.!?] \\p{Lu}[^.!?]{0,200}[.!?] \\p{Lu}");
    private static final Pattern SPEAKER = Pattern.compile(
            "^(?:I|[Ww]e|(?i:me and my) \\p{L}+|(?i:my) (?:\\p{Ll}+ )?\\p{L}+(?: " + Phrases.NAME + ")? and I) ");
    private static final Pattern USER = Pattern.compile("^(?i:the user|user) ");
    private static final Pattern RELATIVE =
            Pattern.compile("^" + Possessions.OWNER + " " + Possessions.RELATIVE + "(?:,? (" + Phrases.NAME + "),?)? ");
    private static final Pattern NAMED = Pattern.compile("^(" + Phrases.NAME + ") (?=\\p{Ll})");
    private static final Pattern PRONOUN = Pattern.compile("^(?i:he|she) ");
    private static final Pattern SUBJECT_LEFT_OUT = Pattern.compile(
            "^(?:(?i:just|finally) (?=\\p{Ll}+ed |went|won|bought|got|had|took)|(?=(?:Went|Took|Started|Joined|Moved|Visited|Bought|Finished|Lost|Won|Been) ))");
    private static final Pattern INTRODUCTION = Pattern.compile("^am (" + Phrases.NAME + ")(?=[,.!]|$| and | from )");
    private static final Pattern NEGATIVE =
            Pattern.compile("\\b(?:not|never|no longer|would|will|ex|former|late)\\b|'d\\b|'ll\\b");

    /** What may be said of a capitalised word on the strength of its capital alone, which any first word has. */
    private static final Set<String> SAID_OF_NAMES = Relations.words(
            "lives_in comes_from born_in grew_up_in works_at works_as studies_at graduated_from manager spouse diet"
                    + " allergic_to intolerant_to speaks likes dislikes prefers plays drives owns adopted dog cat");

    private static final Set<String> NO_NAMES = Relations.words(
            "he she they you people everybody nobody somebody noone there here who kids children life family friends"
                    + " the a an my our really just also still always never absolutely totally definitely gotta would"
                    + " sounds looks seems feels felt sounded looked much glad do does did please things dogs cats all"
                    + " lots some nature music let's they're that's it's almost kinda especially even stuff");

    @Override
    public List<Claim> extract(String text, Instant saidAt) {
        boolean capitalised = INNER_CAPITAL.matcher(text).find();
        Reading reading = new Reading(saidAt, capitalised);
        Statements.of(text).forEach(reading::sentence);
        return List.copyOf(reading.claims);
    }

    /** One pass over a text, which remembers whom "and" or "she" refers back to. */
    private static final class Reading {
        private final Set<Claim> claims = new LinkedHashSet<>();
        private final Instant saidAt;
        private final boolean capitalised;
        private @Nullable String lastSubject;
        private @Nullable String lastThirdPerson;
        private @Nullable DateRange openingDate;
        private String justEnded = "";

        Reading(Instant saidAt, boolean capitalised) {
            this.saidAt = saidAt;
            this.capitalised = capitalised;
        }

        void sentence(List<String> clauses) {
            lastSubject = null;
            openingDate = null;
            justEnded = "";
            String before = lastThirdPerson;
            clauses.forEach(this::clause);
            if (Objects.equals(before, lastThirdPerson)) {
                lastThirdPerson = null;
            }
        }

        private void clause(String clause) {
            Optional<DatePhrases.Mention> date = DatePhrases.find(clause, saidAt).stream()
                    .findFirst()
                    .or(() -> DatePhrases.startOfDuration(clause, saidAt)
                            .filter(since -> clause.matches(".*\\b(?:have|has)\\b.*")));
            String undated = date.map(mention -> withoutDate(clause, mention)).orElse(clause);
            DateRange when = date.map(DatePhrases.Mention::range).orElse(openingDate);
            String body = OPENING.matcher(undated + " ").replaceFirst("").strip();
            openingDate = body.isEmpty() ? when : null;
            if (!NEGATIVE.matcher(clause).find()) {
                Possessions.read(OPENING.matcher(clause).replaceFirst(""), capitalised)
                        .forEach(this::addPossession);
            }
            for (Claim claim : predicated(withVerbOfContrast(body), clause.matches("(?:and|but|now) .*"))) {
                justEnded = claim.stance() == Claim.Stance.ENDED ? claim.relation() : "";
                boolean planned = when != null && when.from().isAfter(saidAt);
                if (!planned) {
                    NonNames.reconsidered(claim, clause).ifPresent(kept -> claims.add(kept.withWhen(when)));
                }
            }
        }

        /** After "I used to work at Acme", "now I am at Globex" names an employer. */
        private String withVerbOfContrast(String body) {
            return switch (justEnded) {
                case "works_at" -> body.replaceFirst("^I am (?:now )?(?:at|with) ", "I work at ");
                case "lives_in" -> body.replaceFirst("^I am (?:now )?in ", "I live in ");
                default -> body;
            };
        }

        private void addPossession(Claim claim) {
            claims.add(claim);
            if (claim.relation().replace('_', ' ').matches(Rules.RELATIVES + "|" + Rules.PETS)) {
                lastThirdPerson = claim.object();
            }
        }

        private List<Claim> predicated(String body, boolean continues) {
            String carried = lastSubject;
            lastSubject = null;
            Matcher match = SPEAKER.matcher(body);
            if (match.find()) {
                return ofSpeaker(body.substring(match.end()));
            }
            match = SUBJECT_LEFT_OUT.matcher(body);
            if (match.find()) {
                String verb = body.substring(match.end(), match.end() + 1).toLowerCase(Locale.ROOT)
                        + body.substring(match.end() + 1);
                return about(Claim.SPEAKER, verb.replaceFirst("^been ", "have been "));
            }
            match = USER.matcher(body);
            if (match.find()) {
                return about(Claim.USER, body.substring(match.end()));
            }
            match = RELATIVE.matcher(body);
            if (match.find()) {
                if (body.startsWith("is called ", match.end()) || body.startsWith("is named ", match.end())) {
                    return List.of();
                }
                lastThirdPerson = match.group(3) != null ? match.group(3) : unnamed(match.group(1), match.group(2));
                return about(lastThirdPerson, body.substring(match.end()));
            }
            match = PRONOUN.matcher(body);
            if (match.find()) {
                return lastThirdPerson == null ? List.of() : about(lastThirdPerson, body.substring(match.end()));
            }
            match = NAMED.matcher(body);
            if (match.find()) {
                return ofName(match.group(1), body.substring(match.end()));
            }
            return continues && carried != null ? about(carried, body) : List.of();
        }

        private List<Claim> ofSpeaker(String predicate) {
            Matcher introduction = INTRODUCTION.matcher(predicate);
            if (introduction.find()) {
                lastSubject = Claim.SPEAKER;
                return Phrases.name(introduction.group(1))
                        .map(name -> Claim.of(Claim.SPEAKER, Relations.NAME, name))
                        .stream()
                        .toList();
            }
            return about(Claim.SPEAKER, predicate);
        }

        private List<Claim> ofName(String name, String predicate) {
            boolean thirdPerson = predicate.matches(
                    "(?:(?:now|also|just|still|really|recently|no longer) )?(?:\\p{L}+(?:s|ed)|left|quit|grew|got) .*");
            String first = name.split(" ", 2)[0].toLowerCase(Locale.ROOT);
            if (!thirdPerson
                    || NO_NAMES.contains(first)
                    || NonNames.isNoPerson(name)
                    || first.endsWith("ing")
                    || Phrases.name(name).isEmpty()
                    || Phrases.thing(name).isEmpty()) {
                return List.of();
            }
            List<Claim> found = about(name, predicate).stream()
                    .filter(claim -> SAID_OF_NAMES.contains(claim.relation()))
                    // A name that "is based in" a place is as likely a firm as a person.
                    .map(claim ->
                            predicate.startsWith("is based in ") ? Claim.of(name, "based_in", claim.object()) : claim)
                    .toList();
            if (!found.isEmpty()) {
                lastThirdPerson = name;
            }
            return found;
        }

        private List<Claim> about(String subject, String predicate) {
            boolean modal = predicate.matches(
                    "(?:would|will|might|may|could|should|want|plan|hope|am going|do not|did not)s?\\b.*");
            lastSubject = modal ? null : subject;
            return Predicates.read(subject, predicate, capitalised);
        }

        private static String unnamed(String possessive, String relative) {
            String owner = Possessions.owner(possessive);
            return (owner.equals(Claim.SPEAKER) ? "my " : owner + "'s ") + Possessions.relation(relative);
        }

        private static String withoutDate(String clause, DatePhrases.Mention date) {
            String before =
                    clause.substring(0, date.start()).replaceFirst("(?i)\\b(?:back in|on|in|just|about|earlier) $", "");
            boolean since =
                    clause.regionMatches(true, date.start(), "since", 0, 5) || clause.startsWith("for ", date.start());
            return before
                    + Predicates.DATE_MARK
                    + (since && date.start() > 0 ? " since " : "")
                    + clause.substring(date.end());
        }
    }
}
