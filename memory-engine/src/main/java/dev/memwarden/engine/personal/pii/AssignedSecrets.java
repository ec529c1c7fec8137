package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.personal.pii.SecretValues.Value;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the credentials that are assigned to a name, in an environment, a configuration, an address or a program. */
final class AssignedSecrets {
    private static final int LONGEST_NAME = 60;

    /** The end of a name, and what joins it to its value. */
    private static final Pattern LABEL = Pattern.compile(
            "(?i)(?<last>pass(?:word|wd|phrase|code|wort)?|kennwort|pwd?|psk|secret|token|key|auth|credentials?)"
                    + "(?:_?\\d|[_-](?:prod|production|dev|test|staging|live|old|new|base|b64|value))?"
                    + "(?<sign>(?:\\\\?[\"']]?)?(?:: ?(?:str|string)(?= ?=))?[ \\t]{0,20}(?::=|=>|={1,3}|:)[ \\t]{0,20}"
                    + "|\\\\?[\"'], ?(?=\\\\?[\"'])|\\((?=\\\\?[\"'])|>(?=[^<\\s]{1,200}+</)|(?:\\s|\\\\n){1,20}value: | )");

    private static final Pattern WORD_BREAK = Pattern.compile("[_.-]+|(?<=[a-z\\d])(?=[A-Z])");
    private static final Pattern PASSWORD = Pattern.compile(".*(?:pass(?:word|wd|phrase|code|wort)|kennwort)"
            + "|(?:.* )?(?:pwd?|psk)|(?:db|ssh|pg|sql|admin|root|user|store|key|smtp|ftp)(?:pass|pwd?)");
    private static final Pattern PASS = Pattern.compile("(?:.* )?pass");
    private static final Pattern OTHER_PASS = Pattern.compile(
            ".*\\b(?:first|second|third|last|next|final|single|multi|render|shadow|by|low|high|band|proxy|forward|backward"
                    + "|compiler?|tests?|should|must|did|all|num|boarding|current) pass");
    private static final Pattern KEY = Pattern.compile(
            ".*(?:secret|token|credentials?"
                    + "|(?:api|access|secret|private|account|license|signing|encryption|master|auth|app|subscription) ?key)|(?:.* )?auth");
    private static final Pattern OTHER_KEY = Pattern.compile(
            ".*\\b(?:public|publishable|primary|foreign|cache|sort|partition|storage|idempotency|gpg|page|next|design) \\w+");
    private static final Pattern NAMES_A_SECRET =
            Pattern.compile("(?:.* )?(?:pass(?:word|wd|phrase|wort)?|pwd?|secret|token|key)(?: .*)?");
    private static final Pattern CALL =
            Pattern.compile("[\\w.:?>!$-]+(?:[(\\[](?:.*[)\\]].*|[\\w.$]*)|<[\\w<>|, ]*)|[(\\[{!].*[({]|\\(.*|[=<>|]+");
    private static final Pattern ENDS_AN_EXPRESSION = Pattern.compile("[,)]| *[}]|;\\s*(?:$|\\\\n|\\n|})");
    private static final Pattern ENDS_A_LINE = Pattern.compile(" *(?:$|\\r|\\n|\\\\[rn]|#|\"[,}])");
    private static final Pattern STARTS_A_LINE = Pattern.compile("(?:^|\\n|\\\\n)[ \\t-]*$");
    private static final Pattern DECLARES =
            Pattern.compile(Credentials.WORD_START + "(?:ENV|setx?|setenv)(?: -\\w+)? $");
    private static final Pattern TYPE_OR_STATE = Pattern.compile(
            "(?i)text|bytes|bool(?:ean)?|any|number|int|object|varchar"
                    + "|required|optional|hidden|empty|unset|missing|invalid|incorrect|wrong|unknown|ok|\\w+(?:ed|Str|String|Field)");

    private final Spans spans;
    private final String text;
    private final int start;
    private final String name;
    private final String sign;

    private AssignedSecrets(Spans spans, Matcher label) {
        this.spans = spans;
        text = spans.text();
        int from = label.start();
        while (from > 0 && label.start() - from < LONGEST_NAME && isOfAName(from - 1)) {
            from--;
        }
        start = from;
        name = text.substring(start, label.end("last"));
        sign = label.group("sign");
    }

    static void find(Spans spans) {
        Matcher label = LABEL.matcher(spans.text());
        for (int from = 0; label.find(from); ) {
            from = label.end();
            AssignedSecrets assignment = new AssignedSecrets(spans, label);
            Value value = assignment.isAssignment() ? assignment.valueAt(from) : null;
            if (value != null && assignment.isSecret(value)) {
                value.addTo(spans);
                from = value.end();
            } else if (value != null && !value.quoted() && value.text().length() > LONGEST_NAME) {
                from = value.end();
            }
        }
    }

    private boolean isOfAName(int at) {
        char unit = text.charAt(at);
        boolean escaped = at > 0 && text.charAt(at - 1) == '\\' && "nrt".indexOf(unit) >= 0;
        return !escaped && unit < 128 && (Character.isLetterOrDigit(unit) || unit == '_' || unit == '-');
    }

    /** A space, a comma or a bracket assigns only in a few forms: {@code ENV A b}, {@code ("A", "b")}, {@code setA("b")}. */
    private boolean isAssignment() {
        if (sign.equals(" ")) {
            return spans.follows(DECLARES, start, 12) && name.contains("_");
        }
        return sign.equals("(") ? name.matches("(?:set|with)[A-Z_].*") : !sign.contains(",") || isVariable();
    }

    private @Nullable Value valueAt(int position) {
        if (sign.equals(">")) {
            int end = text.indexOf('<', position);
            return new Value(text.substring(position, end), position, end, true);
        }
        return SecretValues.at(text, position).orElse(null);
    }

    private boolean isSecret(Value value) {
        String given = value.text();
        if (given.length() < 4 || SecretValues.isPlaceholder(given) || isCode(value)) {
            return false;
        }
        String words = words(name);
        if (PASSWORD.matcher(words).matches()) {
            return isPassword(value);
        }
        if (PASS.matcher(words).matches()) {
            // A test runner's "PASS: name" is no password.
            boolean named = words.contains(" ") && !OTHER_PASS.matcher(words).matches();
            boolean alone = words.equals("pass") && (!name.equals("PASS") || sign.equals("="));
            return named
                    ? isPassword(value)
                    : alone
                            && given.length() >= 6
                            && (value.quoted() || given.matches(".*\\p{L}.*\\d.*"))
                            && isPassword(value);
        }
        if (OTHER_KEY.matcher(words).matches() || given.contains(" ")) {
            return false;
        }
        if (KEY.matcher(words).matches()) {
            boolean chosen = given.length() >= 8
                    && !words.endsWith("auth")
                    && ((isVariable() && sign.equals("="))
                            || (value.quoted() && words.endsWith("secret") && !SecretValues.isName(given)));
            return chosen || (SecretValues.isGenerated(given) && (given.length() >= 16 || !words.equals("auth")));
        }
        return words.endsWith(" key") && isVariable() && given.length() >= 16 && SecretValues.isGenerated(given);
    }

    /** A plain word is a password in quotes, in an environment or an address, or alone on a line of a configuration. */
    private boolean isPassword(Value value) {
        String given = value.text();
        if (value.quoted()) {
            return !sign.contains(",")
                    || SecretValues.looksRandom(given)
                    || !SecretValues.isName(given)
                    || given.matches("[a-z]+");
        }
        if (!SecretValues.isName(given)) {
            return sign.equals("=") || SecretValues.looksRandom(given) || endsALine(value);
        }
        if (TYPE_OR_STATE.matcher(given).matches()) {
            return false;
        }
        boolean oneWord = !words(given).contains(" ");
        if (sign.equals("=") || sign.equals(" ")) {
            return isVariable() || oneWord;
        }
        return !sign.contains("=")
                && endsALine(value)
                && (isVariable() || (oneWord && spans.follows(STARTS_A_LINE, start, 20)));
    }

    /** A call, a field or another variable; or, in quotes, a caption such as "Enter your password". */
    private boolean isCode(Value value) {
        String given = value.text();
        boolean namesASecret = given.length() <= 200
                && given.chars().noneMatch(Character::isDigit)
                && NAMES_A_SECRET.matcher(words(given)).matches();
        if (value.quoted()) {
            return (namesASecret && !sign.equals("=") && !given.equals("secret"))
                    || given.matches("[ ,].*|.*(?:\\$\\{|%s).*");
        }
        if (given.length() > 200) {
            return false;
        }
        if (CALL.matcher(given).matches()) {
            return true;
        }
        boolean inExpression = spans.precedes(ENDS_AN_EXPRESSION, value.end());
        boolean environment = isVariable() && sign.equals("=");
        if (given.matches("[A-Z]+(?:_[A-Z]*\\d?)+|[a-z]+(?:_[a-z]+)*_(?:password|passwd|pass|pwd|secret|token|key)")
                && NAMES_A_SECRET.matcher(words(given)).matches()) {
            return true;
        }
        if (SecretValues.isName(given.replaceFirst("\\d$|!$", ""))) {
            boolean numbered = !SecretValues.isName(given);
            return numbered
                    ? (inExpression || !sign.equals("="))
                            && NAMES_A_SECRET
                                    .matcher(words(given.substring(0, given.length() - 1)))
                                    .matches()
                    : (given.contains(".") && (!environment || namesASecret))
                            || (!environment && (namesASecret || inExpression));
        }
        return false;
    }

    private boolean endsALine(Value value) {
        return spans.precedes(ENDS_A_LINE, value.end());
    }

    /** Whether the name is in capitals, as those of an environment are. */
    private boolean isVariable() {
        return name.matches("(?:-[eD])?[A-Z\\d_]+");
    }

    private static String words(String identifier) {
        return String.join(" ", WORD_BREAK.split(identifier, 0)).strip().toLowerCase(Locale.ROOT);
    }
}
