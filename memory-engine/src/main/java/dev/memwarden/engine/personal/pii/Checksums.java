package dev.memwarden.engine.personal.pii;

import java.util.stream.IntStream;

/** The check digits of cards, bank accounts and national ids. */
final class Checksums {
    private static final String DNI_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE";

    private Checksums() {}

    static String digits(String text) {
        StringBuilder digits = new StringBuilder();
        text.chars().filter(unit -> unit >= '0' && unit <= '9').forEach(digits::appendCodePoint);
        return digits.toString();
    }

    static boolean luhn(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = digits.charAt(digits.length() - 1 - place) - '0';
            sum += place % 2 == 0 ? digit : digit * 2 / 10 + digit * 2 % 10;
        }
        return sum % 10 == 0;
    }

    /** ISO 13616, on letters and digits alone. */
    static boolean iban(String compact) {
        int rest = 0;
        for (int at = 0; at < compact.length(); at++) {
            int value = Character.digit(compact.charAt((at + 4) % compact.length()), 36);
            rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
        }
        return rest == 1;
    }

    static boolean spanishDni(String id) {
        int number = Integer.parseInt(digits(id.substring(0, id.length() - 1)
                .replace('X', '0')
                .replace('Y', '1')
                .replace('Z', '2')));
        return DNI_LETTERS.charAt(number % DNI_LETTERS.length()) == id.charAt(id.length() - 1);
    }

    /** Corsica's departments 2A and 2B count as 19 and 18. */
    static boolean frenchNir(String id) {
        String digits = digits(id.replace("2A", "19").replace("2B", "18"));
        return digits.length() == 15
                && 97 - Long.parseLong(digits.substring(0, 13)) % 97 == Integer.parseInt(digits.substring(13));
    }

    /** ISO 7064 MOD 11,10, on ten digits of which exactly one occurs twice or three times. */
    static boolean germanTaxId(String id) {
        String digits = digits(id);
        String body = digits.substring(0, 10);
        int product = 10;
        for (int at = 0; at < body.length(); at++) {
            product = ((body.charAt(at) - '0' + product + 9) % 10 + 1) * 2 % 11;
        }
        long repeated = body.chars()
                .distinct()
                .filter(digit -> body.indexOf(digit) != body.lastIndexOf(digit))
                .count();
        return repeated == 1 && body.chars().distinct().count() >= 8 && (11 - product) % 10 == digits.charAt(10) - '0';
    }

    static boolean pesel(String id) {
        return weighted(id, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1) % 10 == 0;
    }

    static boolean dutchBsn(String id) {
        return weighted(digits(id), 9, 8, 7, 6, 5, 4, 3, 2, -1) % 11 == 0;
    }

    /** The century, if it is written, is not checked. */
    static boolean swedishNumber(String id) {
        String digits = digits(id);
        return luhn(digits.substring(digits.length() - 10));
    }

    /** Czech and Slovak. */
    static boolean birthNumber(String id) {
        return Long.parseLong(digits(id)) % 11 == 0;
    }

    static boolean finnishCode(String id) {
        int number = Integer.parseInt(id.substring(0, 6) + id.substring(7, 10));
        return "0123456789ABCDEFHJKLMNPRSTUVWXY".charAt(number % 31) == id.charAt(10);
    }

    private static int weighted(String digits, int... weights) {
        return IntStream.range(0, weights.length)
                .map(at -> weights[at] * (digits.charAt(at) - '0'))
                .sum();
    }

    /** ISO 7064 MOD 11-2, on 17 digits and a check character. */
    static boolean chineseResidentId(String id) {
        int sum = 0;
        for (int at = 0; at < id.length(); at++) {
            sum = (sum * 2 + (id.charAt(at) == 'X' ? 10 : id.charAt(at) - '0')) % 11;
        }
        return sum == 1;
    }
}
