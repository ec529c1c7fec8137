package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.List;

/** Puts e-mail addresses into one form: lower case, without a +tag. */
final class EmailForms {
    private static final int LONGEST_PART = 255;

    /** An address in a folded text. */
    record Candidate(int start, int end, String form) {}

    private EmailForms() {}

    static String ofSubject(String email) {
        return withoutTag(Folded.of(email).text());
    }

    static List<Candidate> in(Folded folded) {
        String text = folded.text();
        List<Candidate> candidates = new ArrayList<>();
        for (int sign = text.indexOf('@'); sign >= 0; sign = text.indexOf('@', sign + 1)) {
            int start = sign;
            while (sign - start < LONGEST_PART && isPart(folded.at(start - 1), "._+-'")) {
                start--;
            }
            while (start < sign && !Character.isLetterOrDigit(text.charAt(start))) {
                start++;
            }
            int end = sign + 1;
            while (end - sign < LONGEST_PART && isPart(folded.at(end), ".-")) {
                end++;
            }
            while (end > sign + 1 && !Character.isLetterOrDigit(text.charAt(end - 1))) {
                end--;
            }
            candidates.add(new Candidate(start, end, withoutTag(text.substring(start, end))));
            // In a query string a plus is a space: "mail+anna@example.org".
            int plus = start + text.substring(start, sign).lastIndexOf('+');
            if (plus > start && folded.at(start - 1) == '=') {
                candidates.add(new Candidate(plus + 1, end, text.substring(plus + 1, end)));
            }
        }
        return candidates;
    }

    private static boolean isPart(char unit, String punctuation) {
        return (Character.isLetterOrDigit(unit) && !LetterFolding.isUnspaced(unit)) || punctuation.indexOf(unit) >= 0;
    }

    private static String withoutTag(String email) {
        int plus = email.indexOf('+');
        int sign = email.indexOf('@');
        return plus > 0 && plus < sign ? email.substring(0, plus) + email.substring(sign) : email;
    }
}
