package dev.memwarden.engine.personal.pii;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds identifiers that have a fixed shape: e-mail and IP addresses, IBANs, cards and national ids. */
final class Identifiers {
    private static final Pattern EMAIL = Pattern.compile("(?<![\\w%+\\p{IsLatin}-])[\\w\\p{IsLatin}]"
            + "[\\w.%+'\\p{IsLatin}-]{0,63}+@(?:[\\w\\p{IsLatin}-]{1,63}+\\.){1,8}[a-zA-Z]{2,24}(?![a-zA-Z0-9])");
    private static final Pattern IBAN =
            Pattern.compile("(?<![A-Za-z0-9])[A-Za-z]{2}\\d{2}(?:[ \\u00A0-]?[A-Za-z0-9]){11,30}");
    private static final Pattern CARD = Pattern.compile("(?<![\\w+]|\\d[.-])(?:\\d{12,19}+"
            + "|\\d{4}([ \\u00A0.-])\\d{4,6}+(?:\\1\\d{1,5}+){1,3})(?!\\w|[.-]\\d)");
    private static final Pattern CARD_ISSUER = Pattern.compile("[2-6]|1800|0604");
    private static final Pattern CARD_CUE = Pattern.compile("(?i)card(?!_?id)|\\bcc\\b|visa|amex|kaa?rt|carte|tarjeta");
    /** Unix time in milliseconds or finer, or a date and time without separators. A tenth pass the Luhn check. */
    private static final Pattern TIMESTAMP = Pattern.compile("1\\d{12}(?:\\d{3}){0,2}"
            + "|(?:19|20)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d[0-2]\\d[0-5]\\d(?:[0-5]\\d(?:\\d{3})?)?");

    static final Pattern OTHER_NUMBER =
            Pattern.compile("(?i)\\b(?:order|invoice|parcel|tracking|isbn|imei|serial)(?: number| no\\.?)?[ :#]{1,3}$");
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 =
            Pattern.compile("(?<![\\w.]|(?i:version ))(?:" + OCTET + "\\.){3}" + OCTET + "(?!\\w|\\.\\d)");
    private static final Pattern IPV6 =
            Pattern.compile("(?<![\\w:])(?:[0-9a-fA-F]{0,4}+:){2,7}[0-9a-fA-F]{0,4}+(?![\\w:])");
    private static final String THEN_NUMBER = "(?: (?:number|no\\.?|nr\\.?|is|was)|[ :#?\"=]){1,6}";
    private static final Pattern LICENCE =
            Pattern.compile("(?i)driv(?:er['’]?s?|ing) licen[sc]e" + THEN_NUMBER + "([A-Z]{0,5}\\d[A-Z0-9-]{4,19})");
    private static final Pattern SSN = Pattern.compile("(?<![\\w-])(?!000|666|9)\\d{3}-\\d{2}-\\d{4}(?![\\w-])");
    private static final Pattern LABELLED_SSN =
            Pattern.compile("(?i)\\b(?:ssn|social security)" + THEN_NUMBER + "(\\d{3}[ -]?\\d{2}[ -]?\\d{4})(?!\\d)");
    private static final int SHORTEST_IBAN = 15;

    private Identifiers() {}

    static void find(Spans spans) {
        String text = spans.text();
        if (text.indexOf('@') > 0) {
            spans.addAll(EMAIL, PiiType.EMAIL_ADDRESS);
        }
        if (Checksums.digits(text).length() < 3) {
            return;
        }
        findIbans(spans);
        spans.addAll(LICENCE, PiiType.US_DRIVER_LICENSE);
        spans.addAll(LABELLED_SSN, PiiType.US_SSN);
        NationalIds.find(spans);
        findCards(spans);
        spans.addAll(IPV4, PiiType.IP_ADDRESS);
        spans.addAll(IPV6, PiiType.IP_ADDRESS, Identifiers::isIpv6);
        spans.addAll(SSN, PiiType.US_SSN);
    }

    /** The pattern runs on into the words that follow, so the IBAN ends at the first word end that checks. */
    private static void findIbans(Spans spans) {
        String text = spans.text();
        Matcher match = IBAN.matcher(text);
        for (int from = 0; match.find(from); from = match.start() + 4) {
            StringBuilder compact = new StringBuilder();
            for (int at = match.start(); at < match.end(); at++) {
                if (!Character.isLetterOrDigit(text.charAt(at))) {
                    continue;
                }
                compact.append(text.charAt(at));
                boolean endsWord = at + 1 == text.length() || Character.digit(text.charAt(at + 1), 36) < 0;
                if (endsWord && isIban(compact.toString())) {
                    spans.add(match.start(), at + 1, PiiType.IBAN_CODE);
                    break;
                }
            }
        }
    }

    private static boolean isIban(String compact) {
        return compact.length() >= SHORTEST_IBAN
                && Checksums.iban(compact)
                && Checksums.digits(compact).length() >= 10
                && Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2)
                        .contains(compact.substring(0, 2).toUpperCase(Locale.ROOT));
    }

    private static void findCards(Spans spans) {
        Matcher match = CARD.matcher(spans.text());
        while (match.find()) {
            // A short last group may be the expiry month or the security code.
            int lastGroup = match.group(1) == null ? -1 : match.group().lastIndexOf(match.group(1));
            if (isCard(spans, match.start(), match.group())) {
                spans.add(match.start(), match.end(), PiiType.CREDIT_CARD);
            } else if (lastGroup >= 17
                    && isCard(spans, match.start(), match.group().substring(0, lastGroup))) {
                spans.add(match.start(), match.start() + lastGroup, PiiType.CREDIT_CARD);
            }
        }
    }

    private static boolean isCard(Spans spans, int start, String written) {
        String digits = Checksums.digits(written);
        return digits.length() >= 12
                && digits.length() <= 19
                && Checksums.luhn(digits)
                && !TIMESTAMP.matcher(written).matches()
                && !spans.follows(OTHER_NUMBER, start, 24)
                && (CARD_ISSUER.matcher(digits).lookingAt() || spans.follows(CARD_CUE, start, 40));
    }

    private static boolean isIpv6(String candidate) {
        int gap = candidate.indexOf("::");
        long groups = Arrays.stream(candidate.split(":"))
                .filter(group -> !group.isEmpty())
                .count();
        return gap < 0
                ? groups == 8 && candidate.length() > 23
                : gap == candidate.lastIndexOf("::") && groups >= 2 && candidate.length() > 6;
    }
}
