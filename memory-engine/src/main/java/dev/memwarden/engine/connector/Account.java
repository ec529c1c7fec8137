package dev.memwarden.engine.connector;

/**
 * What became of the text in one file, table or field.
 *
 * @param format the title of the format in which it was met; empty for a file in none
 * @param name a file's path within the import, or a path such as {@code messages.content}
 * @param reason why it was passed over; else empty
 * @param count how many files, tables or texts
 */
public record Account(Kind kind, String format, String name, Fate fate, String reason, long count) {

    /** What sort of thing holds the text. */
    public enum Kind {
        FILE,
        TABLE,
        FIELD
    }

    /** What most needs the officer's eye comes first. */
    public enum Fate {
        /** No reader knows it. Its text is stored all the same, and served to no agent. */
        UNKNOWN,
        PASSED_OVER,
        /** Its text is in a record, or repeats text that is. */
        READ
    }

    public static Account ofFile(String format, String name, Fate fate, String reason) {
        return new Account(Kind.FILE, format, name, fate, reason, 1);
    }

    public Account counting(long number) {
        return new Account(kind, format, name, fate, reason, number);
    }
}
