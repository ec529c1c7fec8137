package dev.memwarden.engine.personal.subject;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber;
import dev.memwarden.engine.VaultException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts phone numbers into forms that can be compared or hashed. A written number is the subject's if the two sets of
 * forms share one.
 */
final class PhoneForms {
    private static final Pattern RUN = Pattern.compile("\\+?\\(?\\d(?:(?:\\+|[ \\t()./-]{0,3}+)\\d){5,60}");
    private static final Pattern GROUP = Pattern.compile("\\d+");
    private static final Pattern EXTENSION = Pattern.compile(" ?(?:x|ext\\.?) ?\\d+$");
    private static final int SHORTEST = 6;
    private static final int LONGEST = 18;

    /**
     * Digits that may be a phone number.
     *
     * @param whole false if more digits stand next to it, which are too few to be a number of their own
     */
    record Candidate(int start, int end, List<String> forms, boolean whole) {}

    private PhoneForms() {}

    static Set<String> ofSubject(String phone) {
        String typed =
                EXTENSION.matcher(Folded.of(phone).text()).replaceFirst("").replace("(0)", "");
        String digits = typed.replaceAll("\\D", "");
        if (!typed.contains("+") && !digits.startsWith("00")) {
            // North America dials 1 before a national number, and Russia 8.
            String national = digits.matches("[18]\\d{10}") ? digits.substring(1) : withoutTrunk(digits);
            return Set.copyOf(
                    List.of("n" + digits, "n" + national, "n0" + national, "x" + national, "x" + digits, "i" + digits));
        }
        String international = digits.replaceFirst("^00", "");
        Set<String> forms = new HashSet<>(List.of("i" + international, "n" + international));
        try {
            PhoneNumberUtil util = PhoneNumberUtil.getInstance();
            Phonenumber.PhoneNumber number = util.parse("+" + international, "ZZ");
            String national = util.getNationalSignificantNumber(number);
            int country = number.getCountryCode();
            String trunk = util.getNddPrefixForRegion(util.getRegionCodeForCountryCode(country), true);
            forms.addAll(List.of("i" + country + national, "i" + country + "0" + national, "n" + country + national));
            forms.addAll(List.of("n" + national, "n0" + national, "n" + Objects.toString(trunk, "") + national));
            forms.add("n011" + country + national);
        } catch (NumberParseException e) {
            throw VaultException.badInput(
                    "A phone number starts with an unknown country code, or is too short or long.");
        }
        return forms;
    }

    /** Whether {@link #ofSubject} takes it. */
    static boolean isValid(String phone) {
        try {
            return !ofSubject(phone).isEmpty();
        } catch (VaultException unknownCountry) {
            return false;
        }
    }

    /** Every stretch of whole digit groups that is as long as a phone number. */
    static List<Candidate> in(Folded folded) {
        List<Candidate> candidates = new ArrayList<>();
        if (!hasEnoughDigits(folded.text())) {
            return candidates;
        }
        Matcher run = RUN.matcher(folded.text());
        while (run.find()) {
            List<MatchResult> groups = GROUP.matcher(folded.text())
                    .region(run.start(), run.end())
                    .results()
                    .toList();
            for (int first = 0; first < groups.size(); first++) {
                addFrom(folded, groups, first, candidates);
            }
        }
        return candidates;
    }

    private static void addFrom(Folded folded, List<MatchResult> groups, int first, List<Candidate> candidates) {
        int start = groups.get(first).start();
        start -= folded.at(start - 1) == '(' ? 1 : 0;
        boolean plus = folded.at(start - 1) == '+';
        // Digits that continue a code, as in INV1713920045, are not a number of their own.
        boolean glued = !plus && Character.isLetter(folded.at(start - 1)) && folded.at(start - 1) < 128;
        StringBuilder digits = new StringBuilder();
        for (int last = first; last < groups.size() && digits.length() <= LONGEST; last++) {
            digits.append(groups.get(last).group());
            if (digits.length() >= SHORTEST && digits.length() <= LONGEST) {
                boolean whole = !glued && beginsAt(folded, groups, first) && endsAt(folded, groups, last);
                candidates.add(new Candidate(
                        plus ? start - 1 : start, groups.get(last).end(), forms(digits.toString(), plus), whole));
            }
        }
    }

    /** "Room 12 0171 3920045" holds a whole number, and "+33 171 3920045" only part of another. */
    private static boolean beginsAt(Folded folded, List<MatchResult> groups, int first) {
        if (first == 0) {
            return true;
        }
        boolean afterCountry = folded.at(groups.get(0).start() - 1) == '+'
                || groups.get(0).group().startsWith("00");
        boolean hasTrunk = groups.get(first).group().startsWith("0")
                || folded.at(groups.get(first).start() - 1) == '(';
        return gapAfter(folded, groups, first - 1).contains(" ")
                && (standsApart(groups.subList(0, first)) || (hasTrunk && !afterCountry));
    }

    /** What follows must be another number, a new sentence, an aside or a time. */
    private static boolean endsAt(Folded folded, List<MatchResult> groups, int last) {
        if (last == groups.size() - 1) {
            char next = folded.at(groups.get(last).end());
            return next < 'a'
                    || next > 'f'
                    || folded.text().startsWith("ext", groups.get(last).end());
        }
        String gap = gapAfter(folded, groups, last);
        return standsApart(groups.subList(last + 1, groups.size()))
                || (gap.length() > 1 && gap.contains(" "))
                || folded.at(groups.get(last + 1).end()) == ':';
    }

    private static String gapAfter(Folded folded, List<MatchResult> groups, int index) {
        return folded.text()
                .substring(groups.get(index).end(), groups.get(index + 1).start());
    }

    private static boolean standsApart(List<MatchResult> rest) {
        return rest.isEmpty()
                || rest.stream().mapToInt(group -> group.end() - group.start()).sum() > SHORTEST;
    }

    private static List<String> forms(String digits, boolean plus) {
        if (!plus && !digits.startsWith("00")) {
            return List.of("n" + digits);
        }
        String international = plus ? digits : digits.substring(2);
        List<String> forms = new ArrayList<>(List.of("i" + international));
        for (int countryDigits = 1; countryDigits <= 3; countryDigits++) {
            int country = Integer.parseInt(international.substring(0, countryDigits));
            if (PhoneNumberUtil.getInstance().getSupportedCallingCodes().contains(country)) {
                forms.add("x" + withoutTrunk(international.substring(countryDigits)));
            }
        }
        return forms;
    }

    private static String withoutTrunk(String digits) {
        return digits.startsWith("0") ? digits.substring(1) : digits;
    }

    private static boolean hasEnoughDigits(String text) {
        int digits = 0;
        for (int at = 0; at < text.length() && digits < SHORTEST; at++) {
            digits += text.charAt(at) >= '0' && text.charAt(at) <= '9' ? 1 : 0;
        }
        return digits >= SHORTEST;
    }
}
