package dev.memwarden.readers.account;

import java.util.regex.Pattern;

/** Tells text from ids, dates and codes, and a program's secrets from both. */
final class Wording {

    private static final Pattern TIME = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d[ T][\\d:.,+ -]*+(?:[AP]M )?[A-Z]{0,4}[\\d:+-]*+|\\d\\d?:\\d\\d [ap]m on \\d\\d? \\w{3,9},? \\d{4}");

    /** Two words, an e-mail address, a phone number, or anything beyond ASCII. */
    private static final Pattern WORDS =
            Pattern.compile("\\S\\s++\\S|\\w@[\\w-]++\\.[A-Za-z]|^\\+\\d[\\d().-]{6}|\\P{ASCII}");

    private static final Pattern PERSON =
            Pattern.compile("(?i)(?:first|last|full|given|family|display|nick|sur|user)_?name|phone(?:_?number)?|iban");

    private static final Pattern SECRET = Pattern.compile("(?i)(?:.*[_-])?(?:(?:api|private|access|secret)[_-]?keys?"
            + "|(?:access|refresh|id|auth|api)?token|passwords?|passwd|(?:client)?secrets?|credentials?|cookies?"
            + "|authorization|env|headers)|auth(?:_profile.*)?|oauth(?:_.*)?");

    private static final Pattern NAME = Pattern.compile("[A-Za-z_$][A-Za-z_$-]{0,60}\\d{0,2}(?:_[A-Za-z_]{1,30})?");

    private Wording() {}

    static boolean isText(String field, String value) {
        return WORDS.matcher(value).find()
                ? !TIME.matcher(value).matches() && !value.isBlank()
                : !value.isBlank() && PERSON.matcher(field).matches();
    }

    static boolean isSecret(String name) {
        return SECRET.matcher(name).matches();
    }

    /** A key that is data, such as an id or an address, is a star in a path. */
    static String step(String key) {
        return NAME.matcher(key).matches() ? key : "*";
    }
}
