package dev.memwarden.engine.personal.pii;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds phone numbers by their shape or, where the shape could be any number, by the words around them. */
final class Phones {
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w+#$€£/=]|\\d[.,:-]|[A-Za-z]-)"
            + "(\\+?\\(?\\d(?:(?:[ \\u00A0.-]| ?/ ?| ?\\(|\\)[ -]?)?\\d){6,16})(?: ?(?:x|ext\\.? ?)\\d{1,6})?"
            + "(?![\\w%]|[:,]\\d)");
    /** After letters, a number needs a word for a phone or a shape that ids and hashes do not have. */
    private static final Pattern TOUCHING = Pattern.compile("(?:(?i:tel|phone|fax|mobile?|cell|telefoo?n)-?"
            + "|(?<=[A-Za-z])(?=\\+[1-9]\\d?\\d?[ (-]|\\(\\d{3}\\) ?\\d{3}-|\\d{3}-\\d{3}-\\d{4}(?![\\d-])))"
            + "(\\+?\\(?\\d(?:(?:[ .-]| ?\\(|\\)[ -]?)?\\d){6,14}+)(?![\\d%]|[:,]\\d)");

    private static final Pattern TIMESTAMP =
            Pattern.compile("1\\d{9}(?:\\d{3}){0,2}|20\\d\\d[01]\\d[0-3]\\d[ -]?[0-2]\\d{5}");
    private static final Pattern NAMED_A_PHONE = Pattern.compile(
            "(?i)(?:phone|\\btel|telefon|mobile?|cell|fax|whatsapp)(?:[ _]?(?:number|no))?(?: is)?\\W{1,4}$");
    private static final Pattern TELLING_SHAPE = Pattern.compile(
            "\\+.*|\\(\\d{2,5}\\).*|0\\d{1,4}[ ./-].{6,}" + "|(?:1[ .-])?\\d{3}([.-])\\d{3}\\1\\d{4}|0[1-9]\\d{8,9}");
    private static final Pattern DATE_OR_AMOUNT = Pattern.compile("(?:19|20)\\d\\d([./-])\\d\\d?\\1\\d\\d?(?: .*)?"
            + "|\\d\\d?([./-])\\d\\d?\\2(?:19|20)\\d\\d(?: .*)?|(?:19|20)\\d\\d[ /-]+(?:19|20)\\d\\d|\\+?\\d+\\.\\d+");
    private static final Pattern CUE_BEFORE = Pattern.compile("(?i)phone|\\b(?:tel|telefon\\w*|mobile?|cell|fax|desk"
            + "|office|call\\w*|ring|dial\\w*|text\\w*|sms|messages?|whatsapp|answer\\w*|reach\\w*|contact\\w*|handy"
            + "|hotline|landline|(?:get|find|try) (?:me|him|her|us) (?:at|on)|(?:my|his|her|their|your|new|home|work) number"
            + "|t[eé]l[eé]f[oó]\\w*|tél|portable|appel\\w*|móvil|celular|ll[aá]m\\w*|rufnummer|anrufen|erreichbar"
            + "|komórk\\w*|(?:za)?dzwo\\p{L}*|mobiel|bel|bereikbaar|телефон\\p{L}*|тел)(?!\\w)|電話|电话|手机|携帯|致电");
    private static final Pattern CUE_AFTER = Pattern.compile("(?i)[ (-]{1,2}(?:office|fax|mobile|cell|home|work)\\b");
    private static final Pattern OTHER_NUMBER = Pattern.compile(
            "(?i)\\b(?:order|invoice|ticket|account|parcel|tracking|isbn|id|serial)(?: number| no\\.?)?(?: is)?\\W*$");
    private static final Pattern STREET_AFTER = Pattern.compile(" \\p{Lu}\\p{L}{2}");
    private static final Pattern HOUSE_NUMBERS = Pattern.compile("\\d{3,5} \\d{1,5}");

    private Phones() {}

    static void find(Spans spans) {
        Matcher match = NUMBER.matcher(spans.text());
        while (match.find()) {
            if (isPhone(spans, match)) {
                spans.add(match.start(), match.end(), PiiType.PHONE_NUMBER);
            }
        }
        spans.addAll(
                TOUCHING,
                PiiType.PHONE_NUMBER,
                number -> !DATE_OR_AMOUNT.matcher(number).matches());
    }

    private static boolean isPhone(Spans spans, Matcher match) {
        String number = match.group(1);
        if (TIMESTAMP.matcher(number).matches()) {
            return spans.follows(NAMED_A_PHONE, match.start(), 24);
        }
        if (DATE_OR_AMOUNT.matcher(number).matches()
                || spans.follows(OTHER_NUMBER, match.start(), 24)
                || (HOUSE_NUMBERS.matcher(number).matches() && spans.precedes(STREET_AFTER, match.end()))) {
            return false;
        }
        return (TELLING_SHAPE.matcher(number).matches()
                        && !HOUSE_NUMBERS.matcher(number).matches())
                || match.end() > match.end(1)
                || spans.follows(CUE_BEFORE, match.start(), 40)
                || spans.precedes(CUE_AFTER, match.end())
                || (Checksums.digits(number).length() <= 11 && number.split("[ -]").length >= 4);
    }
}
