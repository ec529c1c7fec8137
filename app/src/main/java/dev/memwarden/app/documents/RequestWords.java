package dev.memwarden.app.documents;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Folding;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a right, a law or a language as people write them. The patterns are for text without accents or capitals. */
public final class RequestWords {
    private static final int LONGEST = 300;
    private static final Map<Right, Pattern> RIGHTS = Map.of(
            Right.ERASURE,
            words(
                    "art\\w*\\.? ?17\\b|eras|delet|forg[eo]t|rtbf|remov|\\w*lo(e)?sch|vergessen|efface|suppr|oubli|supresion|borra|olvido"
                            + "|cancellazione|oblio|elimina|exclusao|apagamento|verwijder|wissing|vergetel|usunie"),
            Right.ACCESS,
            words(
                    "art\\w*\\.? ?15\\b|acces|acesso|d?sar\\b|know\\b|copy|copi[ae]|kopie|\\w*auskunft|einsicht|inzage|dostep"),
            Right.RECTIFICATION,
            words("art\\w*\\.? ?16\\b|rec?tifi|rettific|correc|corrig|berichtig|korrekt|sprostow"),
            Right.RESTRICTION,
            words("art\\w*\\.? ?18\\b|restri|limit|einschra|sperr|bloqueio|beperk|ogranicz"),
            Right.PORTABILITY,
            words("art\\w*\\.? ?20\\b|portab|export|\\w*u(e)?bertrag|\\w*herausgabe|overdraag|przenos"),
            Right.OBJECTION,
            words("art\\w*\\.? ?21\\b|object|opt.?out|\\w*widerspr|opp?osi|bezwaar|sprzeciw"),
            Right.COMPLAINT,
            words("complain|beschwerde|reclamation"));
    private static final Pattern DO_NOT_SELL =
            Pattern.compile("do(n.?t| not) (sell|share)(\\s*(or|/)\\s*(sell|share))?");
    private static final Pattern CLAUSE = Pattern.compile(
            "[,;/&+|()\\n\u2013\u2014]|[.:!]\\s(?!\\d)|\\s-\\s|\\b(and|then|plus|und|sowie|et|puis|y|e|en|i|oraz)\\b"
                    + "|(?=\\b(but|sondern|aber|mais)\\b)");
    private static final Pattern NEGATION =
            words("(no|not|non|never|neither|nor|without|\\w+n['\u2019]t|dont|instead of"
                    + "|rather than|except|withdrawn|cancell?ed|nicht|kein\\w*|ohne|(an)?statt|zuru(e)?ckgezogen|pas|sans|ni|aucune?"
                    + "|annulee?|sin|nao|sem|senza|niet|geen|zonder|nie|bez)\\b");
    private static final Pattern INSISTENCE = words("(only|just|but|nur|sondern|aber|seulement|uniquement|mais)\\b");
    private static final List<Map.Entry<Law, Pattern>> LAWS = List.of(
            Map.entry(
                    Law.UK_GDPR, words("(uk|gb|ukgdpr|united kingdom|(great )?britain|british|england|dpa ?2018)\\b")),
            Map.entry(Law.CCPA, words("ccpa|cpra|[ck]aliforni|us.ca\\b")),
            Map.entry(Law.FADP, words("(n|rev)?(fadp|dsg|lpd)\\b|ch\\b|swiss|switzerland|schweiz|suisse|svizzera")),
            Map.entry(Law.LGPD, words("lgpd|bra[sz]il|bresil|br\\b")),
            Map.entry(Law.GDPR, words("gdpr|ds.?gvo|rgpd|(eu|ue|eea|ewr|avg|rodo)\\b|europe")));
    private static final Map<String, Pattern> LANGUAGES = Map.of(
            "en", words("en\\b|engl|anglais"),
            "de", words("de\\b|german|deutsch|allemand"),
            "fr", words("fr\\b|french|fran[cz]"));

    private RequestWords() {}

    /**
     * The rights that the words ask for, in their order. A right that they rule out is never among them.
     *
     * @throws VaultException if they name none, or could be read in two ways
     */
    public static List<Right> rights(String text) {
        Set<Right> asked = new LinkedHashSet<>();
        Set<Right> ruledOut = EnumSet.noneOf(Right.class);
        boolean negated = false;
        boolean unclear = text.length() > LONGEST;
        String folded = unclear ? "" : DO_NOT_SELL.matcher(fold(text)).replaceAll("opt-out");
        for (String clause : CLAUSE.split(folded)) {
            Matcher negation = NEGATION.matcher(clause);
            boolean negates = negation.find();
            List<Right> after = negates ? named(clause.substring(negation.end())) : List.of();
            List<Right> before = named(negates ? clause.substring(0, negation.start()) : clause);
            if (negates && after.isEmpty()) {
                // "Erasure not wanted", or "erasure (withdrawn)", where it is the clause before that is meant.
                ruledOut.addAll(before.isEmpty() ? asked : before);
            } else {
                // "Access to deleted data" is one right, and in "no restriction, erasure or export" the "no" goes on.
                unclear |= before.size() > 1
                        || (negated
                                && before.contains(Right.ERASURE)
                                && !INSISTENCE.matcher(clause).find());
                asked.addAll(before);
                ruledOut.addAll(after);
            }
            negated |= negates;
        }
        if (unclear || asked.stream().anyMatch(ruledOut::contains)) {
            throw VaultException.badInput(
                    "The type can be read in two ways. Name just the rights that are asked for, as \"access and erasure\".");
        }
        if (asked.isEmpty()) {
            throw VaultException.badInput(
                    "The type must say one of: access, rectification, erasure, restriction, portability, objection, complaint.");
        }
        return List.copyOf(asked);
    }

    public static Right right(String text) {
        List<Right> rights = rights(text);
        if (rights.size() > 1) {
            throw VaultException.badInput("Enter a request for each right.");
        }
        return rights.get(0);
    }

    public static Law law(String text) {
        String folded = fold(text);
        List<Law> named = LAWS.stream()
                .filter(law -> law.getValue().matcher(folded).find())
                .map(Map.Entry::getKey)
                .toList();
        if (named.size() != 1 && !named.equals(List.of(Law.UK_GDPR, Law.GDPR))) {
            throw VaultException.badInput("The law must be one of: GDPR, UK GDPR, CCPA, FADP, LGPD.");
        }
        return named.get(0);
    }

    /** Empty if letters are not written in it. */
    static Optional<String> language(String text) {
        return LANGUAGES.entrySet().stream()
                .filter(language -> language.getValue().matcher(fold(text)).lookingAt())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static List<Right> named(String clause) {
        return EnumSet.allOf(Right.class).stream()
                .filter(right -> Objects.requireNonNull(RIGHTS.get(right))
                        .matcher(clause)
                        .find())
                .toList();
    }

    private static String fold(String text) {
        return Folding.fold(text.strip()).replace('_', ' ');
    }

    private static Pattern words(String starts) {
        return Pattern.compile("\\b(?:" + starts + ")");
    }
}
