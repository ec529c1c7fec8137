package dev.memwarden.readers.claude;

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

/** Claude Code's history.jsonl: every prompt, with what was pasted into it. */
public final class ClaudeCodeHistory extends TranscriptFormat {
    public ClaudeCodeHistory() {
        super("claude-code-history", "Claude Code prompt history");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(line ->
                line.has("display") && (line.has("pastedContents") || (line.has("project") && line.has("timestamp"))));
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        return item -> {
            JsonNode line = item.value();
            Pieces pieces = Pieces.none("empty message").add(line.path("display"), text -> Draft.turn("user", text));
            line.path("pastedContents").forEach(paste -> {
                if (JsonValues.text(paste, "type").equals("image")) {
                    pieces.passOver(paste);
                } else {
                    pieces.add(paste.path("content"), Pieces::attachment);
                }
            });
            return pieces.passOver(line.path("project"))
                    .addRest(line)
                    .identify(null)
                    .map(draft -> draft.withScope(Scope.defaults().withSession(JsonValues.first(line, "sessionId")))
                            .withCreatedAt(reading.time(line, "timestamp")));
        };
    }
}
