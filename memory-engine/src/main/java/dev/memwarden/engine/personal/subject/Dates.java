package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts dates into one form, in figures or with the month's name. Stored hashes depend on it. */
final class Dates {
    /** How each month's name begins, folded, in some twenty languages. */
    private static final List<Pattern> MONTHS = Stream.of(
                    "jan|ene|gen|ian|stycz|led|tammi|ocak|yanv|sich|jaen",
                    "f[ae][bv]|lut|unor|helmi|subat|lyut",
                    "mar|maa[rl]|mrt|mae|brez|berez",
                    "a[pbv]r|kwie|dub|huhti|nisan|kvit",
                    "ma[yijg]|mei|kvet|touko|trav",
                    "jun|juin|giu|[iy]+un|czerw|cervn|cerven$|kesa|haz|cherv",
                    "jul|juil|lug|[iy]+ul|lip|cervenc|cervenec|heina|tem",
                    "a[uv]g|ago|aou|sierp|srp|elo|agu|serp",
                    "se[ptn]|szep|wrze|zari|syys|eyl|veres",
                    "o[ckt]t|out|paz|rij|loka|ekim|zhovt",
                    "no[viy]|listop|marras|kas",
                    "d[ei][czsk]|grud|prosin|joulu|ara")
            .map(Pattern::compile)
            .toList();

    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th|er|o)?";
    private static final String MONTH = "([a-z]{3,12})";
    private static final String GAP = "(?:[ .,/-]{1,2}(?:(?:of|del?) )?)";
    private static final Pattern DATE = Pattern.compile("(?<![a-z0-9])(?<!\\d[./-])(?:"
            + "(\\d{4}) ?[./年년-] ?(\\d{1,2}) ?[./月월-] ?(\\d{1,2})"
            + "|(\\d{1,2})[./-] ?(\\d{1,2})[./-] ?(\\d{4}|\\d\\d)"
            + "|" + DAY + GAP + "?" + MONTH + GAP + "?(\\d{4})"
            + "|" + MONTH + GAP + DAY + GAP + "(\\d{4})"
            + "|(\\d{4})\\. " + MONTH + "\\.? (\\d{1,2}))(?![./-]?\\d)");
    private static final Pattern TWO_DIGITS = Pattern.compile("\\d\\d");

    /** A date in a folded text. It has two forms where the day and the month could be either way round. */
    record Candidate(int start, int end, Set<String> forms) {}

    private Dates() {}

    /** The forms of a value that is one date and nothing else. */
    static Set<String> of(String value) {
        Folded folded = Folded.of(value.strip());
        return in(folded).stream()
                .filter(date -> date.start <= "the ".length() && folded.text().length() - date.end <= " r.".length())
                .findFirst()
                .map(Candidate::forms)
                .orElse(Set.of());
    }

    static List<Candidate> in(Folded folded) {
        List<Candidate> dates = new ArrayList<>();
        if (!TWO_DIGITS.matcher(folded.text()).find()) {
            return dates;
        }
        for (Matcher date = DATE.matcher(folded.text()); date.find(); ) {
            Set<String> forms = new HashSet<>();
            if (date.group(1) != null) {
                add(date.group(1), Integer.parseInt(date.group(2)), date.group(3), forms);
            } else if (date.group(4) != null) {
                add(date.group(6), Integer.parseInt(date.group(5)), date.group(4), forms);
                add(date.group(6), Integer.parseInt(date.group(4)), date.group(5), forms);
            } else if (date.group(7) != null) {
                add(date.group(9), month(date.group(8)), date.group(7), forms);
            } else if (date.group(10) != null) {
                add(date.group(12), month(date.group(10)), date.group(11), forms);
            } else {
                add(date.group(13), month(date.group(14)), date.group(15), forms);
            }
            if (!forms.isEmpty()) {
                dates.add(new Candidate(date.start(), date.end(), forms));
            }
        }
        return dates;
    }

    /** The century is left out, as people often do. */
    private static void add(String year, int month, String writtenDay, Set<String> forms) {
        int day = Integer.parseInt(writtenDay);
        if (month >= 1 && month <= 12 && day >= 1 && day <= 31) {
            forms.add("date " + year.substring(year.length() - 2) + " " + month + " " + day);
        }
    }

    /** From the year's end, since Finnish November begins as March does. 0 if it is no month. */
    private static int month(String name) {
        int month = MONTHS.size();
        while (month > 0 && !MONTHS.get(month - 1).matcher(name).lookingAt()) {
            month--;
        }
        return month;
    }
}
