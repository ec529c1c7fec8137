package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.personal.pii.SecretValues.Value;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the credentials that a sentence gives away: "the password for the router is …", "my PIN is …". */
final class SpokenSecrets {
    private static final String PASSWORD =
            "pass(?:word|phrase|code|wort)|(?<=, |and )pass|kennwort|pwd?|mot de passe|contraseña"
                    + "|wachtwoord|senha|hasło|lösenord|пароль|密码|パスワード";
    private static final String KEY = "token|secret|(?:api|access|secret|private|licen[cs]e|recovery|wi-?fi)[ -]?key";
    private static final String IS = "is|was|ist|lautet|est|es|é|è|är|to|jest|это";

    /** "for the staging database", but not past the end of the clause. */
    private static final String OF_WHAT =
            "(?: (?:for|of|to|on|at|in|from|für|fürs|zum|du|de|del|pour|para|voor|do|da|от|для)(?: [^\\s,;:!?]{1,40}+(?<!\\.)){1,6}?)?";

    private static final String LINK = "(?:" + OF_WHAT + "(?:(?: (?:" + IS
            + ")|['’]s)(?: (?:now|still|just|set to|changed to|reset to|jetzt))?:? +| ?[:：=] *| [-–—] )|[是为は]:? ?)";
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

    private static final Pattern LABEL = Pattern.compile(
            "(?:(?<![a-z_-])|" + Credentials.AFTER_ESCAPE + ")(?:(?<password>" + PASSWORD + ")|" + KEY + ")(?:(?<link>"
                    + LINK + ")| )",
            FLAGS);
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?i)(?:pass(?:word|phrase|code|wort)?|pwd?|token|secret|\\w+key) ?[:=] *");
    private static final Pattern LOGIN = Pattern.compile(
            "\\b(?:[Cc]red(?:ential)?s|[Ll]ogin)(?: are| is|:) \\S{2,60}? ?[/:] ?([^\\s/]{6,100}?)[.,]?(?!\\S)");
    private static final Pattern VALUE_FIRST = Pattern.compile(
            "(?<!\\S)[\"'`]?([^\\s\"'`]{6,100}+)[\"'`]? (?:as|is) (?:the|my|our|your) (?:\\w++ ){0,2}?(?:password|passcode)\\b(?! \\w)");

    private static final String DIGITS = "[\"'`]?(\\d{3,4}[ -]\\d{3,4}|\\d{3,8})(?!\\w|[.,-]\\d| (?:digits|times))";
    private static final Pattern PIN = Pattern.compile("(?:(?<![A-Za-z])|" + Credentials.AFTER_ESCAPE
            + ")(?:(?:PIN|PUK|OTP|CV[VC]2?)(?i:[ _-]?(?:code|number))?(?:\\\\?\")?(?:" + LINK + "| )"
            + "|(?i:pin(?:: ?| ?code:? | number:? ))(?=\\d{4})|(?i:(?:(?:my|her|his|our|your|the|card|sim|atm|bank|phone|door|new)[ _]pin(?: ?code| number)?|geheimzahl"
            + "|(?:unlock|security|verification|2fa|one-time) code)"
            + LINK + "))" + DIGITS);

    private static final Pattern QUANTITY = Pattern.compile(
            "(?i)\\d{1,3}(?:[-+]\\w+)*\\+?|\\d{4}-\\d\\d-\\d\\d.*|v?\\d+(?:\\.\\d+)+|(?:sha|md|aes|utf|base|argon|pbkdf|oauth|rfc|wpa)-?\\d+[\\w-]*|.*[(\\[].*|\\S+@\\S+\\.[a-z]+|\\S+\\.[a-z]{2,4}(?::\\d+)?");
    private static final Pattern ENDS_A_CLAUSE = Pattern.compile("$|[.,\\n]");
    private static final Pattern PHRASE = Pattern.compile(
            "(?:(?!(?:a|an|the|not|too|to|in|on|of|for|and|or|by|with|that|it|when|if|\\w+ed)\\b)[a-z]{3,12}+ ?){4,12}+(?=$|[.,\\n])");

    private SpokenSecrets() {}

    static void find(Spans spans) {
        String text = spans.text();
        spans.addAll(PIN, PiiType.CREDENTIAL);
        for (Matcher label = LABEL.matcher(text); label.find(); ) {
            Matcher phrase = PHRASE.matcher(text).region(label.end(), text.length());
            if (label.group().matches("(?i)passphrase.* is:? +") && phrase.lookingAt()) {
                spans.add(phrase.start(), phrase.end(), PiiType.CREDENTIAL);
            }
            // A sign alone makes an assignment, in which code is told from secrets more carefully.
            if (ASSIGNMENT.matcher(label.group()).matches()) {
                continue;
            }
            SecretValues.at(text, label.end())
                    .filter(value -> isSecret(spans, label, value))
                    .ifPresent(value -> value.addTo(spans));
        }
        spans.addAll(LOGIN, PiiType.CREDENTIAL, SpokenSecrets::isMadeUp);
        if (text.contains(" pass")) {
            spans.addAll(VALUE_FIRST, PiiType.CREDENTIAL, SpokenSecrets::isMadeUp);
        }
    }

    private static boolean isSecret(Spans spans, Matcher label, Value value) {
        String given = value.text();
        String link = label.group("link");
        if (given.length() < 4 || SecretValues.isPlaceholder(given)) {
            return false;
        }
        if (label.group("password") == null) {
            return given.length() >= (link == null ? 16 : 8) && SecretValues.isGenerated(given) && isMadeUp(given);
        }
        if (link == null) {
            return given.length() >= 6 && isMadeUp(given) && given.chars().anyMatch(Character::isLetter);
        }
        boolean sign = link.matches(" ?[:=] *");
        boolean said = link.matches("(?i).*\\b(?:is|was|ist|lautet|est|es)\\b.*");
        return isMadeUp(given)
                || (value.quoted() && (said || sign) && !given.contains("_") && !given.startsWith(" "))
                || (link.endsWith(" is ") && spans.precedes(ENDS_A_CLAUSE, value.end()) && isNoDescription(given));
    }

    private static boolean isMadeUp(String value) {
        return value.length() <= 200
                && !value.contains(" ")
                && (SecretValues.looksRandom(value) || value.matches("\\p{L}{4,}(?:-\\p{L}{4,}){2,}"))
                && !SecretValues.isName(value)
                && !SecretValues.isPlaceholder(value)
                && !QUANTITY.matcher(value).matches();
    }

    /** "The password is wrong" gives none away, and "the password is marzipanotter" does. */
    private static boolean isNoDescription(String word) {
        return word.matches("\\p{L}{6,40}")
                && !word.matches(
                        "(?i)(?:un|in|non|mis).*|.*(?:ed|ing|ly|ble|ive|al|ous|less|ory|ent|ant|ete|ic|text|where|tten|olen|oken|osen)")
                && !Lexicon.isOrdinary(word.toLowerCase(Locale.ROOT));
    }
}
