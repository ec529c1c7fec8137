package dev.memwarden.engine.index;

import dev.memwarden.engine.text.DatePhrases;
import dev.memwarden.engine.text.Texts;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;

/**
 * What ranking wants to know about a text, worked out once when it is written.
 *
 * @param fromDay the first day that the text speaks of, in days since 1970
 * @param days how many days from then; 0 if it names no date
 */
public record TextTraits(short words, boolean asks, int fromDay, short days) {
    public static final long DAY_MILLIS = 86_400_000;
    public static final int LONG_TURN = 60;

    private static final int READ_LENGTH = 2000;

    static TextTraits of(String text, Instant saidAt) {
        String start = Texts.head(text, READ_LENGTH);
        List<Terms.Term> terms = Terms.of(start);

        List<DatePhrases.Mention> dates = datesIn(start, saidAt);
        long from = dates.isEmpty() ? 0 : dates.get(0).range().from().toEpochMilli() / DAY_MILLIS;
        long to = dates.isEmpty() ? 0 : dates.get(0).range().to().toEpochMilli() / DAY_MILLIS;
        boolean asks = start.indexOf('?') >= 0 || start.indexOf('？') >= 0;
        return new TextTraits((short) terms.size(), asks, (int) from, (short) (to - from));
    }

    public static List<DatePhrases.Mention> datesIn(String text, Instant saidAt) {
        try {
            return DatePhrases.find(text, saidAt);
        } catch (DateTimeException | ArithmeticException beyondTheCalendar) {
            return List.of();
        }
    }
}
