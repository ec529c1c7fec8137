package dev.memwarden.engine.personal.pii;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds street addresses where there is no model, and runs on over the flat, town and postcode that follow. */
final class Addresses {
    private static final String WORD = "\\p{Lu}[\\p{L}'’.-]{0,30}+";
    private static final String ANY_WORD = "\\p{L}[\\p{L}'’.-]{0,30}+";
    private static final String HOUSE = "\\d{1,5}+[a-zA-Z]?\\b";
    private static final String HOUSES = "(?:" + HOUSE + ",? ){1,2}";
    private static final String NAMED = "(?:(?: (?:d[aeiou]s?|de[il]|dell[ae]|l[ae]|e)){0,2} " + WORD + "){1,4}";
    private static final String KIND_LAST = "(?iu:street|st|str|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd"
            + "|court|ct|terrace|place|square|way|close|crescent|highway|hwy|parkway|gardens|row|strasse|straße"
            + "|sq|circle|trail|loop|quay|mews|parade|grove|walk|plaza|caddesi|sokak|sokağı|ulica|cesta|iela|mnt"
            + "|weg|platz|allee|utca|u|út|tér|rkp|krt|tee|vei|gate|cad|sok)(?!\\p{L})\\.?";
    private static final String KIND_FIRST = "(?iu:rue|avenue|av|avda|avenida|boulevard|chemin|place|quai|via|viale"
            + "|piazza|corso|strada|calle|carrer|plaza|paseo|rua|praça|travessa|ul|ulica|al|impasse|allée|route|largo|vicolo|camino|náměstí|jalan|ул|улица|проспект|οδός|λεωφόρος|πλατεία)(?!\\p{L})\\.?";
    private static final String KIND_JOINED = "\\p{L}{2,30}(?:stra(?:ss|ß)e|str\\.|weg|gasse|platz|allee|damm|stieg"
            + "|ufer|straat|laan|plein|gracht|gatan?|gade|vägen|veien|vegen|vej|katu|tie|kuja|braut|vegur|stræti|stræde|vænget|gränd|stigen|polku|ring|pfad|brücke|dijk|kade|singel|baan|dreef)";
    private static final Pattern STREET = Pattern.compile("(?<![\\p{L}\\d])(?:"
            + HOUSES + "(?:" + WORD + " ){1,4}" + KIND_LAST + "(?: " + HOUSE + ")?"
            + "|(?:" + HOUSES + ")?(?:" + WORD + " ){1,2}" + KIND_LAST + " " + HOUSE
            + "|" + HOUSES + KIND_FIRST + NAMED
            + "(?:,? " + HOUSE + ")?"
            + "|" + KIND_FIRST + NAMED + ",? " + HOUSE
            + "|(?:" + HOUSES + ")?(?=\\p{Lu})" + KIND_JOINED + " " + HOUSE
            + "|\\d{2,5} (?:" + WORD + " ){1,3}\\d{1,4}\\b(?=[.,]?\\s{1,3}(?:Apt|Suite|\\p{Lu})|\\.?$)"
            + "|(?:" + HOUSES + "(?:" + ANY_WORD + " ){1,5}(?:" + HOUSE + "\\.?)?\\s{0,3})?"
            + "(?i:apt\\.?|apartment|suite) \\d{1,5}\\b"
            + "|(?i:p\\.? ?o\\.? box|postfach) \\d{1,6}|(?i:psc|unit) \\d{1,5},? (?i:box) \\d{1,5}"
            + "|(?:USNS|USNV|USS|USCGC) " + WORD + "(?=\\s[AFD]PO))");
    private static final Pattern LABELLED =
            Pattern.compile("(?i:address(?: is)?:?|(?:liv(?:es?|ed|ing)|resides?) (?:at|on)|located at"
                    + "|(?:sen[dt]|deliver(?:ed)?|ship(?:ped)?|return)(?: it)? to|(?:office|shop|house) is at)\\s{1,3}("
                    + HOUSES + WORD + "(?: " + WORD + "){0,3}(?: " + HOUSE + ")?|(?:" + WORD + " ){1,3}" + HOUSE + ")");
    private static final Pattern REST = Pattern.compile(
            "(?:[ ,>]{0,3}+\\r?\\n[ ,>]{0,6}+|,? {1,2}+)"
                    + "(?:(?i:apt\\.?|suite|flat|unit) \\d{1,5}|(?![A-Z]{1,2}\\d)\\p{Lu}[\\p{L}-]{1,30}+(?![:\\d])|\\d{4,6}\\b(?![ .-]\\d)|[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}\\b|\\d\\d-\\d{3}\\b(?![.-]\\d))");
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
                if (group == 0 || !isNumberedThing(match.group(group))) {
                    spans.add(match.start(group), endOfRest(spans, match.end()), PiiType.STREET_ADDRESS);
                }
            }
        }
    }

    /** Room 12 or March 3, which can follow the same words as a street does. */
    private static boolean isNumberedThing(String words) {
        String first = words.substring(0, words.indexOf(' '));
        return Lexicon.isOrdinary(first) || Lexicon.isPlaceOrThing(first);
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
