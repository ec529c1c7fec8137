package dev.memwarden.readers.gemini;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Gemini CLI's logs.json: every prompt of a project, also those of deleted sessions. */
public final class GeminiPrompts extends TranscriptFormat {
    public GeminiPrompts() {
        super("gemini-prompts", "Gemini CLI prompt history");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(entry -> entry.has("sessionId")
                && entry.has("type")
                && entry.has("messageId")
                && entry.path("message").isString());
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        return item -> {
            JsonNode entry = item.value();
            return Pieces.none("empty message")
                    .add(entry.path("message"), text -> Draft.turn(JsonValues.first(entry, "type"), text))
                    .addRest(entry)
                    .identify(null)
                    .map(draft -> draft.withScope(Scope.defaults().withSession(JsonValues.first(entry, "sessionId")))
                            .withCreatedAt(reading.time(entry, "timestamp")));
        };
    }
}
