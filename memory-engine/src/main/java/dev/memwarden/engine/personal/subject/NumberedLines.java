package dev.memwarden.engine.personal.subject;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file as agents' tools show it, with a number before each line. It looks like a table, but its lines are no rows. */
final class NumberedLines {
    private static final Pattern NUMBER = Pattern.compile("(?m)^ *+(\\d{1,9})[\\t→]");

    private final BitSet numbers = new BitSet();

    private NumberedLines() {}

    /** The portion as it is without the numbers. A line that goes takes its number with it. */
    static Portion read(String text, List<Mention> mentions, BiFunction<String, List<Mention>, Portion> reader) {
        NumberedLines lines = new NumberedLines();
        if (mentions.isEmpty() || !lines.find(text)) {
            return reader.apply(text, mentions);
        }
        int[] places = IntStream.rangeClosed(0, text.length())
                .filter(at -> !lines.numbers.get(at))
                .toArray();
        StringBuilder bare = new StringBuilder();
        Arrays.stream(places, 0, places.length - 1).forEach(at -> bare.append(text.charAt(at)));
        IntUnaryOperator inBare = at -> Arrays.binarySearch(places, lines.numbers.nextClearBit(at));
        List<Mention> moved = mentions.stream()
                .map(one -> new Mention(inBare.applyAsInt(one.start()), inBare.applyAsInt(one.end()), one.clue()))
                .toList();
        if (moved.stream().anyMatch(one -> one.start() == one.end())) {
            // The number is the subject's own, so this is a table after all.
            return reader.apply(text, mentions);
        }
        Portion portion = reader.apply(bare.toString(), moved);
        IntUnaryOperator inText = at -> at == 0 ? 0 : places[at - 1] + 1;
        return new Portion(
                portion.cuts().stream()
                        .map(cut ->
                                new Mention(inText.applyAsInt(cut.start()), inText.applyAsInt(cut.end()), cut.clue()))
                        .toList(),
                portion.leavesOthers(),
                portion.leavesWriter());
    }

    private boolean find(String text) {
        Matcher number = NUMBER.matcher(text);
        int count = 0;
        for (int last = 0; number.find(); count++) {
            int own = Integer.parseInt(number.group(1));
            if (count == 0 ? number.start() > 0 : own != last + 1) {
                return false;
            }
            last = own;
            numbers.set(number.start(), number.end());
        }
        return count > 1;
    }
}
