package dev.memwarden.engine.personal.pii;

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
        int number = Integer.parseInt(
                id.substring(0, 8).replace('X', '0').replace('Y', '1').replace('Z', '2'));
        return DNI_LETTERS.charAt(number % DNI_LETTERS.length()) == id.charAt(id.length() - 1);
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
