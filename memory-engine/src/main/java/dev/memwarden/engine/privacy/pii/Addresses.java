package dev.memwarden.engine.privacy.pii;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds street addresses, and runs on over the flat, town and postcode that follow. */
final class Addresses {
    private static final String WORD = "\\p{Lu}[\\p{L}'’.-]{0,30}+";
    private static final String ANY_WORD = "\\p{L}[\\p{L}'’.-]{0,30}+";
    private static final String HOUSE = "\\d{1,5}+[a-zA-Z]?\\b";
    private static final String HOUSES = "(?:" + HOUSE + ",? ){1,2}";
    private static final String KIND_LAST = "(?i:street|st|str|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd"
            + "|court|ct|terrace|place|square|way|close|crescent|highway|hwy|parkway|gardens|row|strasse|straße"
            + "|weg|platz|allee|utca|u|út|tér|rkp|krt|tee|vei|gate|cad|sok)\\b\\.?";
    private static final String KIND_FIRST = "(?i:rue|avenue|av|avda|avenida|boulevard|chemin|place|quai|via|viale"
            + "|piazza|corso|strada|calle|carrer|plaza|paseo|rua|praça|travessa|ul|ulica|al)\\b\\.?";
    private static final String KIND_JOINED = "\\p{L}{2,30}(?:stra(?:ss|ß)e|str\\.|weg|gasse|platz|allee|damm|stieg"
            + "|ufer|straat|laan|plein|gracht|gatan?|gade|vägen|veien|vegen|vej|katu|tie|kuja|braut|vegur)";
    private static final Pattern STREET = Pattern.compile("(?<![\\p{L}\\d])(?:"
            + HOUSES + "(?:" + WORD + " ){1,4}" + KIND_LAST + "(?: " + HOUSE + ")?"
            + "|(?:" + HOUSES + ")?(?:" + WORD + " ){1,2}" + KIND_LAST + " " + HOUSE
            + "|" + HOUSES + KIND_FIRST + "(?: (?:de|du|des|la|le|del|di|da)\\b){0,2}(?: " + WORD + "){1,4}"
            + "(?:,? " + HOUSE + ")?"
            + "|" + KIND_FIRST + "(?: (?:de|del|della|di|da|do|la)\\b){0,2}(?: " + WORD + "){1,4},? " + HOUSE
            + "|(?:" + HOUSES + ")?(?=\\p{Lu})" + KIND_JOINED + " " + HOUSE
            + "|\\d{2,5} (?:" + WORD + " ){1,3}\\d{1,4}\\b(?=[.,]?\\s{1,3}(?:Apt|Suite|\\p{Lu})|\\.?$)"
            + "|(?:" + HOUSES + "(?:" + ANY_WORD + " ){1,5}(?:" + HOUSE + "\\.?)?\\s{0,3})?"
            + "(?i:apt\\.?|apartment|suite) \\d{1,5}\\b"
            + "|(?i:p\\.? ?o\\.? box|postfach) \\d{1,6}|(?i:psc|unit) \\d{1,5},? (?i:box) \\d{1,5}"
            + "|(?:USNS|USNV|USS|USCGC) " + WORD + "(?=\\s[AFD]PO))");
    private static final Pattern LABELLED = Pattern.compile("(?i:address(?: is)?:?|lives? (?:at|on)|located at"
            + "|sen[dt] to|deliver to)\\s{1,3}(" + HOUSES + WORD + "(?: " + WORD + "){0,3}(?: " + HOUSE + ")?)");
    private static final Pattern REST = Pattern.compile("(?:[ ,>]{0,3}+\\r?\\n[ ,>]{0,6}+|,? {1,2}+)"
            + "(?:(?i:apt\\.?|suite|flat|unit) \\d{1,5}|\\p{Lu}[\\p{L}-]{1,30}+(?![:\\d])|\\d{4,6}\\b(?![ .-]\\d))");
    private static final int MOST_TRAILING_PARTS = 9;

    private Addresses() {}

    static void find(Spans spans) {
        String text = spans.text();
        if (text.chars().noneMatch(Character::isDigit)) {
            return;
        }
        for (Pattern pattern : List.of(STREET, LABELLED)) {
            Matcher match = pattern.matcher(text);
            int group = match.groupCount();
            while (match.find()) {
                spans.add(match.start(group), endOfRest(spans, match.end()), PiiType.STREET_ADDRESS);
            }
        }
    }

    private static int endOfRest(Spans spans, int streetEnd) {
        String text = spans.text();
        Matcher rest = REST.matcher(text);
        int end = streetEnd;
        for (int part = 0; part < MOST_TRAILING_PARTS; part++) {
            if (!rest.region(end, text.length()).lookingAt() || !spans.isFree(end, rest.end())) {
                break;
            }
            end = rest.end();
        }
        return end;
    }
}
