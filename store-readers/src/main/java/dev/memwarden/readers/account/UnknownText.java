package dev.memwarden.readers.account;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.Limits;
import dev.memwarden.readers.input.Lines;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

/** Text that no reader knows. It is stored as superseded: screened and found by a search, but served to no agent. */
public final class UnknownText {

    /** What stands for the format of a file that is in none. */
    public static final String FORMAT = "Unknown text";

    private static final int PIECE = 20_000;

    private UnknownText() {}

    /** A text file in no known format, a stretch of lines at a time. */
    static void readLines(Input input, Sink sink) {
        StringBuilder piece = new StringBuilder();
        long first = 1;
        try (Reader text = input.text()) {
            Lines lines = new Lines(text);
            for (String line; (line = lines.next()) != null; ) {
                if (lines.tooLong()) {
                    sink.reject("line " + lines.number(), Limits.TOO_LARGE);
                    continue;
                }
                if (piece.length() + line.length() >= PIECE) {
                    emit(sink, "line " + first, piece.toString(), Set.of(), Scope.defaults());
                    piece.setLength(0);
                    first = lines.number();
                }
                piece.append(line).append('\n');
            }
        } catch (IOException e) {
            sink.cutShort("line " + first, Input.unreadable(e).getMessage());
        }
        emit(sink, "line " + first, piece.toString(), Set.of(), Scope.defaults());
    }

    static void emit(Sink sink, String place, String text, Set<String> fields, Scope scope) {
        for (int start = 0, end; start < text.length(); start = end) {
            end = endOfPiece(text, start);
            // Through UTF-8 and back, which mends half a surrogate pair.
            String piece = new String(
                    text.substring(start, end).strip().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            if (!piece.isBlank()) {
                Draft draft = Draft.of(Tier.EPISODIC, Kinds.UNKNOWN_TEXT, piece)
                        .withOrigin(Origin.UNKNOWN)
                        .withLifecycle(Status.SUPERSEDED)
                        .withScope(scope);
                sink.accept(
                        new Entry(Messages.with(draft, "fields", String.join(", ", fields)), place, List.of(), true));
            }
        }
    }

    /** At the end of a line, or else of a word. */
    private static int endOfPiece(String text, int start) {
        if (text.length() - start <= PIECE) {
            return text.length();
        }
        String most = text.substring(start, start + PIECE);
        int cut = most.lastIndexOf('\n') > PIECE / 2 ? most.lastIndexOf('\n') : most.lastIndexOf(' ');
        return start + (cut > 0 ? cut : PIECE);
    }
}
