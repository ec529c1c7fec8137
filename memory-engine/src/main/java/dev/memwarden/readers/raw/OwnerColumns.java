package dev.memwarden.readers.raw;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns that say whose a row is. There an id such as 4711 or mia means a person, and anywhere else it need not. */
public final class OwnerColumns {
    private static final String NAME =
            "(?:user|customer|client|account|author|owner|sender|member|patient|kunden?)[ _.-]?(?:id|name|no|nr|number|nummer)?";
    private static final Pattern COLUMN = Pattern.compile("(?i)\\W*+" + NAME + "\\W*+");
    private static final Pattern KEY = Pattern.compile("(?i)(?<![a-z])" + NAME + "[\\\\\"']*+ ?[:=] ?[\\\\\"']*+$");
    private static final Pattern SEPARATOR = Pattern.compile("[,;\t|]");
    private static final int LONGEST_KEY = 32;
    private static final int TITLE_LINES = 3;

    private final List<Integer> fromStart = new ArrayList<>();
    private final List<Integer> fromEnd = new ArrayList<>();

    /** Of a text file that starts so. There are none unless it is a table. */
    OwnerColumns(String start) {
        start.lines().limit(TITLE_LINES).filter(line -> !line.contains("{")).forEach(line -> {
            String[] cells = SEPARATOR.split(line, -1);
            for (int at = 0; at < cells.length; at++) {
                if (isOne(cells[at])) {
                    fromStart.add(at);
                    fromEnd.add(cells.length - at);
                }
            }
        });
    }

    /** Whether the key of such a field ends at this place in the text. */
    public static boolean precedes(String text, int value) {
        return KEY.matcher(text.substring(Math.max(0, value - LONGEST_KEY), value))
                .find();
    }

    static boolean isOne(String column) {
        return COLUMN.matcher(column).matches();
    }

    boolean isEmpty() {
        return fromStart.isEmpty();
    }

    /** Counts from both ends, since a stray separator in the row shifts the cells after it. */
    List<String> ownersOf(String line) {
        String[] cells = SEPARATOR.split(line, -1);
        return Stream.concat(fromStart.stream(), fromEnd.stream().map(back -> cells.length - back))
                .filter(at -> at >= 0 && at < cells.length)
                .map(at -> cells[at].replace('"', ' ').strip())
                .distinct()
                .toList();
    }
}
