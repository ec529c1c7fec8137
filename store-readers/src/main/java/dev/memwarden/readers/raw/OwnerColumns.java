package dev.memwarden.readers.raw;

import dev.memwarden.engine.connector.OwnerFields;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the {@linkplain OwnerFields owner} of each row stands in a text file that is a table. */
final class OwnerColumns {
    private static final Pattern SEPARATOR = Pattern.compile("[,;\t|]");
    private static final int TITLE_LINES = 3;

    private final List<Integer> fromStart = new ArrayList<>();
    private final List<Integer> fromEnd = new ArrayList<>();

    /** Of a text file that starts so. There are none unless it is a table. */
    OwnerColumns(String start) {
        start.lines().limit(TITLE_LINES).filter(line -> !line.contains("{")).forEach(line -> {
            String[] cells = SEPARATOR.split(line, -1);
            for (int at = 0; at < cells.length; at++) {
                if (OwnerFields.isOne(cells[at])) {
                    fromStart.add(at);
                    fromEnd.add(cells.length - at);
                }
            }
        });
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
