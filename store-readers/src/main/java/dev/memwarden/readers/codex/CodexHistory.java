package dev.memwarden.readers.codex;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Codex CLI's history.jsonl: every prompt. */
public final class CodexHistory extends TranscriptFormat {
    public CodexHistory() {
        super("codex-history", "Codex CLI prompt history");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(CodexHistory::isPrompt);
    }

    /** With a sender or an id it is some other program's log. */
    private static boolean isPrompt(JsonNode line) {
        return line.size() <= 4
                && Stream.of("id", "role", "user", "user_id").noneMatch(line::has)
                && (line.has("session_id") || line.has("conversation_id"))
                && line.path("ts").isNumber()
                && line.has("text");
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        return item -> Pieces.none("empty message")
                .add(item.value().path("text"), text -> Draft.turn("user", text))
                .addRest(item.value())
                .identify(null)
                .map(draft -> draft.withScope(Scope.defaults()
                                .withSession(JsonValues.first(item.value(), "session_id", "conversation_id")))
                        .withCreatedAt(reading.time(item.value(), "ts")));
    }
}
