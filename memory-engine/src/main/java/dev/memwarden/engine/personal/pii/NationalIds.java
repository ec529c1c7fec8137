package dev.memwarden.engine.personal.pii;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds national ids: any number after a word for one, and unlabelled ones whose shape and check digits tell. */
final class NationalIds {
    private record Shape(Pattern pattern, Predicate<String> valid) {
        Shape(String regex, Predicate<String> valid) {
            this(Pattern.compile("(?<![\\w+]|\\d[./-])(?:" + regex + ")(?!\\w|[./-]\\d)"), valid);
        }

        Shape(String regex) {
            this(regex, any -> true);
        }
    }

    private static final String NAMES = "passport|national (?:id|insurance)|id card|identity (?:card|number)|tax id"
            + "|ni (?:number|no)|nino|nhs|social insurance|aadhaar|(?-i:SIN|ITIN|PPSN?|TFN|NIE|NIR|NIP|AHV|CPR|CNP)"
            + "|steuer-?(?:id|identifikationsnummer|nummer)|steuerliche identifikationsnummer|idnr|reisepass|passnummer"
            + "|(?:personal)?ausweis|(?:sozial|renten|kranken)?versicher(?:ungs|ten)nummer|sv-nummer"
            + "|sécu|sécurité sociale|insee|passeport|carte (?:nationale )?d['’]identité|cni|numéro fiscal"
            + "|dni|nif|pasaporte|seguridad social|curp|cédula|documento de identidad"
            + "|pesel|paszport\\p{L}{0,2}|dow[oó]d\\p{L}{0,2} osobist\\p{L}{1,3}|(?:numer|nr) dowodu"
            + "|bsn|burgerservicenummer|sofi-?nummer|paspoort|identiteitskaart|id-kaart|rijksregisternummer"
            + "|personnummer|fødselsnummer|henkilötunnus|cpf|codice fiscale|passaporto|passaporte|oib|jmbg"
            + "|rodné číslo|паспорт\\p{L}{0,2}|снилс|инн";
    private static final String LINKS = "number|numer|nummer|numéro|número|no|nr|nº|n°|id|is|was|ist|lautet|est|es|le"
            + "|el|to|jest|er|é|è|je|серия|номер";
    private static final Pattern LABELLED = Pattern.compile("(?:(?<!\\p{L})(?iu:" + NAMES + ")|身份证号?码?|护照号?码?)"
            + "(?:(?iu:" + LINKS + ")|[ \\u00A0:：是#№?\"'=._()-]){1,12}"
            + "([A-Z]{0,6}+ ?\\d(?:[ ./-]?\\d|-?[A-Z](?!\\p{Ll})){5,18}+(?: [A-D]\\b(?! \\p{Ll}))?)");
    private static final Pattern DATE =
            Pattern.compile("\\d{4}([./-])\\d\\d\\1\\d\\d|\\d\\d?([./-])\\d\\d?\\2\\d{4}|\\d{4}[/-]20\\d\\d");
    private static final Pattern PHONE_CUE = Pattern.compile("(?i)(?:phone|tel\\w*|mobile?|fax)\\W{1,3}$");
    private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";

    private static final List<Shape> SHAPES = List.of(
            // United Kingdom, Italy, Spain
            new Shape("[A-CEGHJ-PR-TW-Z]{2}(?: ?\\d\\d){3} ?[A-D]"),
            new Shape("[A-Z]{6}\\d\\d[A-EHLMPRST]\\d\\d[A-Z]\\d{3}[A-Z]"),
            new Shape("(?:[XYZ]-?\\d{7}|\\d{8}|\\d\\d\\.\\d{3}\\.\\d{3})[ -]?[A-Z]", Checksums::spanishDni),
            // Brazil, Switzerland, Belgium
            new Shape("\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d|756\\.\\d{4}\\.\\d{4}\\.\\d\\d"),
            new Shape("\\d\\d\\." + MONTH + "\\." + DAY + "-\\d{3}\\.\\d\\d"),
            // France: in its usual groups, or with the right key
            new Shape("[12] \\d\\d " + MONTH + " \\d[\\dAB] \\d{3} \\d{3} \\d\\d"),
            new Shape("[12] ?\\d\\d ?" + MONTH + " ?\\d[\\dAB] ?\\d{3} ?\\d{3} ?\\d\\d", Checksums::frenchNir),
            // Germany: the tax id and the pension number
            new Shape("[1-9]\\d ?\\d{3} ?\\d{3} ?\\d{3}", Checksums::germanTaxId),
            new Shape("\\d\\d ?" + DAY + MONTH + "\\d\\d ?[A-Z] ?\\d{3}"),
            // Poland, whose months count from 21 after 1999
            new Shape("\\d\\d(?:[02][1-9]|[13][0-2])" + DAY + "\\d{5}", Checksums::pesel),
            // Netherlands: nine bare digits pass too often by chance
            new Shape("\\d{4}\\.\\d\\d\\.\\d{3}", Checksums::dutchBsn),
            // Sweden, Czechia and Slovakia, Finland, China
            new Shape("(?:19|20)?\\d\\d" + MONTH + DAY + "-\\d{4}", Checksums::swedishNumber),
            new Shape("\\d\\d(?:[05][1-9]|[16][0-2])" + DAY + "/\\d{4}", Checksums::birthNumber),
            new Shape(DAY + MONTH + "\\d\\d[A-]\\d{3}[\\dA-Y]", Checksums::finnishCode),
            new Shape("[1-8]\\d{5}(?:19|20)\\d\\d" + MONTH + DAY + "\\d{3}[\\dX]", Checksums::chineseResidentId));

    private NationalIds() {}

    static void find(Spans spans) {
        spans.addAll(LABELLED, PiiType.NATIONAL_ID, id -> !DATE.matcher(id).matches());
        for (Shape shape : SHAPES) {
            Matcher match = shape.pattern().matcher(spans.text());
            while (match.find()) {
                if (shape.valid().test(match.group())
                        && !spans.follows(Identifiers.OTHER_NUMBER, match.start(), 24)
                        && !spans.follows(PHONE_CUE, match.start(), 24)) {
                    spans.add(match.start(), match.end(), PiiType.NATIONAL_ID);
                }
            }
        }
    }
}
