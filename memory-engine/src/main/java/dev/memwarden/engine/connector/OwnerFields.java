package dev.memwarden.engine.connector;

import java.util.regex.Pattern;

/** The fields that say whose a record is. There an id such as 4711 or mia means a person, and anywhere else it need not. */
public final class OwnerFields {
    private static final String NAME =
            "(?:user|customer|client|account|author|owner|sender|member|patient|kunden?)[ _.-]?(?:id|name|no|nr|number|nummer)?";
    private static final Pattern COLUMN = Pattern.compile("(?i)\\W*+" + NAME + "\\W*+");
    private static final Pattern KEY = Pattern.compile("(?i)(?<![a-z])" + NAME + "[\\\\\"']*+ ?[:=] ?[\\\\\"']*+$");
    private static final int LONGEST_KEY = 32;

    private OwnerFields() {}

    /** Whether the key of such a field ends at this place in the text. */
    public static boolean precedes(String text, int value) {
        return KEY.matcher(text.substring(Math.max(0, value - LONGEST_KEY), value))
                .find();
    }

    public static boolean isOne(String column) {
        return COLUMN.matcher(column).matches();
    }
}
