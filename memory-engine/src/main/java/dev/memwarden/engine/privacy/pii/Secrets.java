package dev.memwarden.engine.privacy.pii;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials: private keys, tokens with a vendor's prefix, and values that are labelled as secret. */
final class Secrets {
    private static final Pattern KEY_START = Pattern.compile("-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----");
    private static final Pattern KEY_BODY =
            Pattern.compile("[A-Za-z0-9+/=\\s\\\\:,.]*+(?:-{1,4}+[A-Za-z0-9+/=\\s\\\\:,.]++){0,8}+"
                    + "(?:-----END [A-Z ]{0,40}-----)?");
    // In JSON, a token that starts a line follows the letter of an escape.
    private static final String AFTER_ESCAPE = "(?<=\\\\[nrt])";
    private static final Pattern TOKEN = Pattern.compile("(?:(?<![\\w-])|" + AFTER_ESCAPE + ")(?:"
            + "(?:AKIA|ASIA)[A-Z0-9]{16}\\b|gh[pousr]_[A-Za-z0-9]{30,}+|github_pat_\\w{22,}+|glpat-[\\w-]{20,}+"
            + "|sk-[\\w-]{20,}+|[sr]k_(?:live|test)_\\w{16,}+|whsec_\\w{20,}+|xox[abeprs]-[\\w-]{10,}+"
            + "|AIza[\\w-]{35}|ya29\\.[\\w-]{20,}+|hf_[A-Za-z0-9]{30,}+|npm_[A-Za-z0-9]{30,}+|pypi-[\\w-]{40,}+"
            + "|SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+|eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)");
    private static final Pattern IN_URL = Pattern.compile("://[^\\s:/@]{0,100}+:([^\\s/@]{3,200}+)@");
    private static final Pattern HEADER =
            Pattern.compile("(?:\\b|" + AFTER_ESCAPE + ")(?:[Bb]earer|Basic) ([\\w.~+/=-]{16,}+)");
    private static final Pattern LABELLED = Pattern.compile(
            "(?i)(?:pass(?:word|wd|phrase|code|wort)|pwd|secret|token|(?:api|access|secret|private|account)[ _-]?key)"
                    + "(\\\\?[\"']?[ \\t]{0,3}[:=]>?[ \\t]{0,3}| is:? | was )(\\\\?[\"'`])?");
    private static final Pattern BARE_VALUE = Pattern.compile("[^\\s\"'`,;\\\\]{4,4096}+");
    private static final Pattern QUOTED_VALUE = Pattern.compile("[^\\r\\n\"'`\\\\]{4,4096}+");
    private static final Pattern PLACEHOLDER = Pattern.compile("(?i)[$<{\\[%*].*|x+|\\.+|your[ _-].*|null|none|true"
            + "|false|str(?:ing)?|(?:process\\.env|os\\.|self\\.|this\\.|config\\.).*|[a-z_.]+[(\\[].*");

    private Secrets() {}

    static void find(Spans spans) {
        String text = spans.text();
        if (text.contains("-----BEGIN")) {
            findPrivateKeys(spans);
        }
        spans.addAll(TOKEN, PiiType.CREDENTIAL, Secrets::looksRandom);
        if (text.contains("://")) {
            spans.addAll(IN_URL, PiiType.CREDENTIAL, value -> !isPlaceholder(value));
        }
        spans.addAll(HEADER, PiiType.CREDENTIAL, Secrets::looksRandom);
        findLabelled(spans);
    }

    private static void findPrivateKeys(Spans spans) {
        Matcher start = KEY_START.matcher(spans.text());
        Matcher body = KEY_BODY.matcher(spans.text());
        while (start.find()) {
            if (body.region(start.end(), spans.text().length()).lookingAt()) {
                spans.add(start.start(), body.end(), PiiType.CREDENTIAL);
            }
        }
    }

    private static void findLabelled(Spans spans) {
        String text = spans.text();
        Matcher label = LABELLED.matcher(text);
        int from = 0;
        while (label.find(from)) {
            from = label.end();
            boolean quoted = label.group(2) != null;
            Matcher value = (quoted ? QUOTED_VALUE : BARE_VALUE).matcher(text).region(from, text.length());
            if (value.lookingAt()) {
                int end = !quoted && text.charAt(value.end() - 1) == '.' ? value.end() - 1 : value.end();
                if (isSecret(text.substring(from, end), label)) {
                    spans.add(from, end, PiiType.CREDENTIAL);
                }
                from = end;
            }
        }
    }

    /** A plain word is a secret only where it is assigned to a password: "the password is wrong" gives none away. */
    private static boolean isSecret(String value, Matcher label) {
        if (isPlaceholder(value)) {
            return false;
        }
        if (Character.toLowerCase(label.group().charAt(0)) != 'p') {
            return value.length() >= 8 && value.indexOf(' ') < 0 && looksRandom(value);
        }
        return label.group(2) != null || label.group(1).equals("=") || looksRandom(value);
    }

    private static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(value).matches();
    }

    private static boolean looksRandom(String value) {
        return value.chars().anyMatch(Character::isDigit)
                || value.chars().skip(1).filter(Character::isUpperCase).count() >= 3
                || value.chars().limit(value.length() - 1L).anyMatch(unit -> "!@#$%^&*+".indexOf(unit) >= 0)
                || value.chars().filter(unit -> unit == '-').count() == 3;
    }
}
